"""Plays suites of matches, each with a bar: python -m benchmarks.matches [SUITE]... [--game GAME]

With --against REV, it plays the working tree against that commit instead.
"""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple

import click
from click.core import ParameterSource

import hexcore
from benchmarks.against import compare
from benchmarks.profiles import HELD_OUT
from cli.terminal import status_line
from hexcore.games import rules_for
from search import tournament
from search.levels import MOST_SKILL, ladder_for
from search.runtime import usable_cores
from search.tournament.elo import expected_score

SEED = 20_000_003  # far from any that fitting and tuning use
ABOVE_HALF = None  # as a bar: the whole 95% interval lies above 50%
_ROUNDS_BY_SKILL = {7: 300, 8.5: 150, 9.5: 80, 10.3: 40, 11.2: 15, MOST_SKILL: 10}
_SECONDS = click.FloatRange(min=0, min_open=True)


class Match(NamedTuple):
    game: str
    agent: str
    opponent: str
    rounds: int
    bar: float | None
    ceiling: float = 1
    variants: Sequence[Mapping[str, Any]] = ({},)  # options: each gets all the rounds, and their mean the bar


class Outcome(NamedTuple):
    score: float
    low: float  # of its 95% interval
    forfeits: int
    words: str


def _against(opponent: str, bars: dict[str, float | None], agent: str, rounds: int) -> list[Match]:
    return [Match(game, agent, opponent, rounds, bar) for game, bar in bars.items()]


def _everywhere(bar: float | None) -> dict[str, float | None]:
    return dict.fromkeys(hexcore.GAMES, bar)


def _ladder(game: str) -> Iterator[Match]:
    """Each level against the one below, for fewer rounds where it thinks longer."""
    below = "random"
    for level, skill in enumerate([*ladder_for(rules_for(game, {}, 2)), MOST_SKILL], 1):
        rounds = next(rounds for most, rounds in _ROUNDS_BY_SKILL.items() if skill <= most)
        yield Match(game, f"auto:level={level}", below, rounds, 0.5, 0.85)
        below = f"auto:level={level}"


_QUIET = {"hextend": ABOVE_HALF, "hextvi": ABOVE_HALF}
_SUDDEN = dict.fromkeys(["hextup", "hextwar1", "hextwar2", "heptalion"], 0.95)
_USUAL = "auto:time=0.02"
SUITES = {
    "fixed": [
        *_against("greedy", {"hextol": 0.85, "hextad": 0.85, "hexomino": 0.68}, _USUAL, 100),
        *_against("random", _SUDDEN | dict.fromkeys(_QUIET, 0.78), _USUAL, 100),
        *_against("lookahead", dict.fromkeys(["hextol", "hextad", "hexomino"]), _USUAL, 100),
    ],
    "held-out": [Match("hextiles", _USUAL, "greedy", 50, 0.8, variants=HELD_OUT)],
    "linear": _against("auto:time=0.01,evaluator=linear", _everywhere(0.45), "auto:time=0.01", 100),
    "time": _against("auto:time=0.005", _everywhere(0.5), "auto:time=0.05", 100),
    "auto": [
        *_against("mcts:time=0.01", _everywhere(0.45), "auto:time=0.01", 100),
        *_against("alphabeta:time=0.01", _everywhere(0.45), "auto:time=0.01", 100),
    ],
    "openspiel": _against(
        "openspiel:time=0.1", _everywhere(0.9) | _QUIET | {"hexomino": 0.7}, "auto:time=0.1", 50
    ),
    "levels": [match for game in hexcore.GAMES for match in _ladder(game)],
    "simulations": _against("openspiel:nodes=50", _everywhere(0), "mcts:nodes=50", 20),
}


def _played(match: Match, options: Mapping[str, Any], jobs: int) -> Outcome:
    with status_line() as show:
        report = tournament.run(
            match.game,
            [match.agent, match.opponent],
            match.rounds,
            options=options,
            seed=SEED,
            jobs=jobs,
            progress=lambda report: show(f"{report.game}: {report.games} of {report.planned_games} games"),
        )
    ours = report.pairings[0]
    low = 0 if ours.elo_low is None else expected_score(ours.elo_low)
    high = 1 if ours.elo_high is None else expected_score(ours.elo_high)
    words = f"{ours.score:6.1%} ({low:.1%} to {high:.1%})  +{ours.wins} ={ours.ties} -{ours.losses}"
    return Outcome(ours.score, low, sum(standing.forfeits for standing in report.standings), words)


def _meets_its_bar(match: Match, jobs: int) -> bool:
    heading = f"{match.game:10} {match.agent:15} {match.opponent:31} {match.rounds:4} rounds"
    outcomes = []
    for options in match.variants:
        outcomes.append(_played(match, options, jobs))
        if options:
            stated = " ".join(f"{name}={value}" for name, value in options.items())
            click.echo(f"{heading}  {outcomes[-1].words}  {stated}")
    score, forfeits = fmean(each.score for each in outcomes), sum(each.forfeits for each in outcomes)
    if match.bar is ABOVE_HALF:
        met = all(each.low > 0.5 for each in outcomes)
    else:
        met = match.bar <= score <= match.ceiling
    words = outcomes[0].words if len(outcomes) == 1 else f"{score:6.1%} over all {len(outcomes)}"
    click.echo(f"{heading}  {words}  {'met' if met else 'MISSED'}{f', {forfeits} forfeits' * (forfeits > 0)}")
    return met and not forfeits


@click.command(help=__doc__)
@click.argument("suites", nargs=-1, type=click.Choice(list(SUITES)))
@click.option("--game", "games", multiple=True, type=click.Choice(hexcore.GAMES))
@click.option("--jobs", default=usable_cores(), type=click.IntRange(min=1))
@click.option("--against", metavar="REV", help="A commit, or . for the working tree. The rest need this.")
@click.option("--time", default=0.02, type=_SECONDS, show_default=True, help="Seconds a move.")
@click.option("--their-time", type=_SECONDS, help="The other side's, if it differs.")
@click.option("--rounds", default=200, type=click.IntRange(min=1), show_default=True, help="Deals a game.")
@click.option("--seed", default=SEED, show_default=True, help="Fixes the deals.")
@click.option("--players", default=2, show_default=True, help="The number of seats.")
@click.option("-o", "--option", "options", multiple=True, metavar="NAME=VALUE", help="A game's option.")
@click.option("--evaluator", help="Our side's evaluator.")
@click.option("--set", "settings", multiple=True, metavar="NAME=VALUE", help="A search setting of ours.")
@click.option("--their-evaluator", help="The other side's evaluator.")
@click.option("--their-set", "their_settings", multiple=True, metavar="NAME=VALUE", help="One of theirs.")
def main(
    suites: tuple[str, ...], games: tuple[str, ...], jobs: int, against: str | None, **match: Any
) -> None:
    if against is not None:
        if suites:
            raise click.UsageError("give a suite or --against, not both")
        raise SystemExit(compare(against, games, jobs, **match))
    if set(map(click.get_current_context().get_parameter_source, match)) != {ParameterSource.DEFAULT}:
        raise click.UsageError("a suite takes only --game and --jobs; the other options need --against")
    chosen = [each for suite in suites or SUITES for each in SUITES[suite] if not games or each.game in games]
    verdicts = [_meets_its_bar(each, jobs) for each in chosen]
    raise SystemExit(not all(verdicts))


if __name__ == "__main__":
    main()
