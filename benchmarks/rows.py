"""How far the rows of an answer can be trusted: python -m benchmarks.rows GAME...

Each position of some self-played games is analysed with two seeds. Two rows agree if their figures differ
by at most twice their combined error. With --rounds, it also plays five rows against one, on equal nodes.
"""

import math
import random
from collections.abc import Iterator
from statistics import fmean, median, stdev

import click

import hexcore
import search
from benchmarks.profiles import PROFILES, Player, deal, play_out, player


def positions(profile: str, count: int, seed: int) -> Iterator[hexcore.State]:
    rng = random.Random(seed)
    for number in range(count):
        state = deal(profile, seed + number)
        play_out(state, [seeded_player(100, 1, seed)] * 2)
        yield state.up_to(rng.randrange(len(state.history)))


def seeded_player(nodes: int, top: int, seed: int) -> Player:
    return player(search.Searcher(seed=seed, memory=64), nodes=nodes, top=top)


def agreement(profile: str, count: int, nodes: int, kind: str, seed: int) -> str:
    gaps, errors, shares, excess = [], [], [], 0.0
    for number, state in enumerate(positions(profile, count, seed)):
        one, other = (search.analyze(state, nodes=nodes, searcher=kind, seed=2 * number + n) for n in (0, 1))
        twins = {row.move: row for row in other.moves}
        excess = max(excess, *(row.win - one.moves[0].win for row in one.moves))
        shares.append(min((row.visits or 0) / one.nodes for row in one.moves))
        for row in one.moves:
            if row.error and (twin := twins.get(row.move)):
                gaps.append(abs(row.win - twin.win) / math.hypot(row.error, twin.error or 0))
                errors.append(row.error)
    if not gaps:
        return "every row is proven"
    return (
        f"{fmean(gap <= 2 for gap in gaps):.1%} of {len(gaps)} agree, median error {median(errors):.1%}, "
        f"last row's median share {median(shares):.1%}, most above the first {excess:.1%}"
    )


def match(profile: str, rounds: int, nodes: int, seed: int) -> str:
    def share(number: int, seat: int) -> float:
        players = [seeded_player(nodes, 5 if each == seat else 1, number) for each in (0, 1)]
        return play_out(deal(profile, seed + number), players)[0][seat]

    scores = [fmean(share(number, seat) for seat in (0, 1)) for number in range(rounds)]
    return f"five rows score {fmean(scores):.1%} ± {1.96 * stdev(scores) / math.sqrt(rounds):.1%} against one"


@click.command(help=__doc__)
@click.argument("profiles", nargs=-1, required=True, type=click.Choice(list(PROFILES)))
@click.option("--positions", "count", default=100, show_default=True)
@click.option("--nodes", default=10_000, show_default=True)
@click.option("--searcher", default="auto", show_default=True)
@click.option("--rounds", default=0)
@click.option("--seed", default=1000, show_default=True)
def main(profiles: tuple[str, ...], count: int, nodes: int, searcher: str, rounds: int, seed: int) -> None:
    for profile in profiles:
        if count:
            click.echo(f"{profile:10} {agreement(profile, count, nodes, searcher, seed)}")
        if rounds:
            click.echo(f"{profile:10} {match(profile, rounds, nodes, seed)}")


if __name__ == "__main__":
    main()
