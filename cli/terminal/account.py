"""The account of many games, in columns and notes."""

from typing import Any

import click

from cli.terminal._columns import print_columns
from cli.terminal.review import TOTAL_HEADERS, percent, total_cells
from hexcore.common import counted, printable
from search.coach import Account


def rows_of(players: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """One for each player, with the phase `all`, and one for each of its phases."""
    return [
        {**totals, "name": player["name"], "phase": phase}
        for player in players
        for phase, totals in {"all": player, **player["by_phase"]}.items()
    ]


def print_account(account: Account) -> None:
    players, headers = account.players(), ["Player", "Phase", "Games", *TOTAL_HEADERS]
    click.echo(f"{counted(account.games, 'game')} reviewed.\n")
    rows = [
        [printable(row["name"]) * (row["phase"] == "all"), row["phase"], str(row["games"]), *total_cells(row)]
        for row in rows_of(players)
        if row["games"]
    ]
    print_columns(headers, rows, headers[2:], names=2)
    for player in players:
        if player["worst"]:
            click.echo(f"\nWorst moves of {printable(player['name'])}:")
        for move in player["worst"]:
            cost = f"lost {percent(move['lost'])}; {move['best_move']} was best{' (unsure)' * move['unsure']}"
            click.echo(f"  line {move['line']}, ply {move['ply']}: {move['move']} {cost}")
            for reason in move.get("why", ()):
                click.echo(f"    {reason}")
    click.echo("\nLost and Luck are estimated win chances, added up over the games.")
    if account.has_count_hands:
        click.echo("Where a hand was a count, only other places for the same tile were weighed.")
