"""Plays a round between two players, telling each seat only what it would see at a table."""

import json
import random
from collections.abc import Sequence
from typing import Any, NamedTuple

import click

import hexcore
from benchmarks.sides import Player

OURS, THEIRS = 0, 1
_WARM_UP_SECONDS = 0.02


class Rules(NamedTuple):
    game: str
    players: int
    options: dict[str, Any]

    def deal(self, seed: int) -> hexcore.State:
        return hexcore.new_game(self.game, self.players, seed, **self.options)


class Game(NamedTuple):
    lineup: tuple[int, ...]  # the side in each seat
    result: hexcore.Result
    seconds: tuple[list[float], list[float]]  # for each side, each move's


class SeatRecord:
    """The game as one seat would write it down."""

    def __init__(self, deal: hexcore.State, seat: int) -> None:
        self.state, self._sent = deal.view(seat), 0

    def follow(self, truth: hexcore.State) -> None:
        """Adds the move that was just played."""
        record, entry = self.state, truth.history[-1]
        if isinstance(record.hands[record.to_move], int):
            entry = "swap" if entry.startswith("swap") else entry.partition("+")[0]
        record.play(entry)
        while truth.game == "heptalion" and _seats_out(record) != _seats_out(truth):
            record.play("pass")  # how a record says that a seat with an unseen hand went out

    def news(self) -> list[str]:
        """The entries since the last call."""
        entries = self.state.history[self._sent :]
        self._sent += len(entries)
        return entries


def _seats_out(state: hexcore.State) -> list[int]:
    return list(json.loads(hexcore.dumps(state, one_line=True))["out"])


def lineups(seats: int) -> list[tuple[int, ...]]:
    """Each side alone in each seat. With two seats, one side's lineups are the other's too."""
    alone = [OURS] if seats == 2 else [OURS, THEIRS]
    return [
        tuple(side if seat == own else 1 - side for seat in range(seats))
        for side in alone
        for own in range(seats)
    ]


def warm_up(player: Player, rules: Rules) -> None:
    """Has it import and load whatever its first search needs."""
    deal = rules.deal(0)
    player.ask(deal=hexcore.dumps(deal.view(deal.to_move)), seat=deal.to_move, seed=0)
    player.ask(seat=deal.to_move, moves=[], time=min(player.side.time, _WARM_UP_SECONDS))
    player.ask(forget=True)


def play_round(players: Sequence[Player], rules: Rules, seed: int, number: int) -> list[Game]:
    rng = random.Random(f"{seed} {number}")
    deal = rules.deal(rng.getrandbits(63))
    seeds = [rng.getrandbits(63) for _ in range(rules.players)]  # not the deal's, which would give it away
    return [_play_game(players, deal.copy(), lineup, seeds) for lineup in lineups(rules.players)]


def _play_game(
    players: Sequence[Player], truth: hexcore.State, lineup: tuple[int, ...], seeds: list[int]
) -> Game:
    records = [SeatRecord(truth, seat) for seat in range(truth.players)]
    for seat, side in enumerate(lineup):
        players[side].ask(deal=hexcore.dumps(records[seat].state), seat=seat, seed=seeds[seat])
    seconds: tuple[list[float], list[float]] = [], []
    while (result := truth.result()) is None:
        seat = truth.to_move
        player = players[lineup[seat]]
        answer = player.ask(seat=seat, moves=records[seat].news(), time=player.side.time)
        if answer["move"] not in truth.legal_moves():
            raise click.ClickException(f"{player.side.name} played {answer['move']}, which is illegal")
        seconds[lineup[seat]].append(answer["seconds"])
        truth.play(answer["move"])
        for record in records:
            record.follow(truth)
    for player in players:
        player.ask(forget=True)
    return Game(lineup, result, seconds)
