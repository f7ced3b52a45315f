"""Checks `review` against the solver, and its luck against zero: python -m benchmarks.reviews GAME...

The games are between careless players. Where `solve` proves a position within a second, a
thrown win must be called a blunder at the default settings, and a move that keeps the result must not.
"""

import math
import random
from statistics import fmean, stdev

import click

import hexcore
import search
from benchmarks.profiles import PROFILES, deal, play_out, player
from search.coach import review, turns_of

_SLIPS = 0.3  # the share of moves that are random


def careless_game(profile: str, seed: int) -> hexcore.State:
    rng, searcher, state = random.Random(seed), search.Searcher(seed=seed, memory=16), deal(profile, seed)
    careful = player(searcher, nodes=100)

    def careless(state: hexcore.State) -> str:
        if rng.random() < _SLIPS:
            return rng.choice(state.legal_moves())
        return careful(state)

    play_out(state, [careless] * state.players)
    return state


def solved(state: hexcore.State) -> dict[int, tuple[str | None, str | None]]:
    """By ply: the best result and the move's, back from the end until three in a row are too hard."""
    results, failures = {}, 0
    for ply, before, move, _ in reversed(turns_of(state)):
        if failures == 3 or before.view(before.to_move).unknowns():
            break
        best = search.solve(before, time=1)
        failures = 0 if best.finished else failures + 1
        if best.finished:
            results[ply] = best.outcome, search.Searcher().solve(before, time=10, only=move).outcome
    return results


def verdicts(profile: str, games: int, seed: int) -> str:
    caught, accused = [], []
    for number in range(games):
        state = careless_game(profile, seed + number)
        results = solved(state)
        start = min(results, default=len(state.history))
        ending = state.at(start)  # earlier moves would only take time
        for entry in state.history[start:]:
            ending.play(entry)
        for move in review(ending, search.Searcher()):
            best, played = results.get(start + move.ply, (None, None))
            if played and played == best:
                accused.append(move.verdict == "blunder")
            elif played and best == "win":
                caught.append(move.verdict == "blunder")
    return (
        f"blunders: {sum(caught)} of {len(caught)} thrown wins, {sum(accused)} of {len(accused)} sound moves"
    )


def luck(profile: str, games: int, seed: int) -> str:
    totals, searcher = [], search.Searcher(seed=seed, memory=64)
    for number in range(games):
        state = deal(profile, seed + number)
        play_out(state, [player(searcher, nodes=100)] * 2)
        moves = review(state, searcher, nodes=40)
        totals += [sum(move.luck or 0 for move in moves if move.seat == seat) for seat in (0, 1)]
    error = stdev(totals) / math.sqrt(len(totals))
    return f"a seat's luck: {fmean(totals):+.1%} ± {1.96 * error:.1%}, spread {stdev(totals):.0%}"


@click.command(help=__doc__)
@click.argument("profiles", nargs=-1, required=True, type=click.Choice(list(PROFILES)))
@click.option("--games", default=10, show_default=True)
@click.option("--luck", "of_luck", is_flag=True, help="Measure the mean luck instead.")
@click.option("--seed", default=1000, show_default=True)
def main(profiles: tuple[str, ...], games: int, of_luck: bool, seed: int) -> None:
    for profile in profiles:
        click.echo(f"{profile:10} {(luck if of_luck else verdicts)(profile, games, seed)}")


if __name__ == "__main__":
    main()
