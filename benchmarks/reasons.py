"""Measures how well the reasons tell moves apart: python -m benchmarks.reasons GAME...

Positions come from games between careless players. Where the best move leads the next by 10 points of win
chance or more, one of its sentences should say how it *differs*: a fact of the table, with the other move
named. It is *told* apart if such a fact also speaks for the best. With enough things counted some fact would,
by luck. So *reversed* is the same rate for the worse move, as if the search had preferred it, and
*weightiest* is how often the fact that counts most favours the best. A warning is *idle* if every legal move
allows as much.
"""

import math
import re
from collections import Counter
from dataclasses import replace

import click

import hexcore
import search
from benchmarks.profiles import RULE_SETS
from benchmarks.reviews import careless_game
from search.coach import Lookout, contrasts, explained, turns_of

_CLEAR_LEAD = 0.1
_WARNING = re.compile(r"Allows (a win|\d+|step)|The biggest reply that it allows is \S+, for (\d+)")


def is_told(found: search.Analysis, state: hexcore.State, least_gain: float = 0) -> bool:
    best, rival = explained(found, state).moves
    lookout, said = Lookout(state.position.seen_by(state.to_move), found.hands), " ".join(best.why or ())
    speaking = [
        each.words[1:] for each in contrasts(lookout, best.move, rival.move) if each.gain > least_gain
    ]
    deed = rf"(Wins at once|Captures the pawn on \S+), which {re.escape(rival.move)} does not"
    return bool(re.search(deed, said)) or any(words in said for words in speaking)


def is_idle(warning: re.Match[str], state: hexcore.State, lookout: Lookout) -> bool:
    harm, points = warning.groups()

    def allows(move: hexcore.Move) -> bool:
        outlook = lookout.after(move)
        if points:
            return any(each.points >= int(points) for each in outlook.theirs.values())
        if harm.isdigit():
            return lookout.rules.names.index(harm) in outlook.theirs
        return bool(outlook.captures) or any(each.wins for each in outlook.theirs.values())

    return all(map(allows, state.legal_moves()))


def count(state: hexcore.State, searcher: search.Searcher, nodes: int) -> Counter[str]:
    found = searcher.analyze(state, nodes=nodes, top=2)
    best, rival = rows = explained(found, state).moves
    lookout = Lookout(state.position.seen_by(state.to_move), found.hands)
    warnings = [match for row in rows for words in row.why or () if (match := _WARNING.match(words))]
    counts = Counter(warnings=len(warnings), idle=sum(is_idle(each, state, lookout) for each in warnings))
    if best.win - rival.win >= _CLEAR_LEAD:
        first = contrasts(lookout, best.move, rival.move)[:1]
        counts.update(
            leads=1,
            differs=is_told(found, state, least_gain=-math.inf),
            told=is_told(found, state),
            reversed=is_told(replace(found, moves=found.moves[::-1]), state),
            weightiest=lookout.after(best.move).wins or any(each.gain > 0 for each in first),
        )
    return counts


def measure(rule_set: str, leads: int, nodes: int, seed: int) -> str:
    counts, searcher = Counter[str](), search.Searcher(seed=seed, memory=64)
    while counts["leads"] < leads:
        for turn in turns_of(careless_game(rule_set, seed + counts["games"])):
            if len(turn.before.legal_moves()) > 1:
                counts.update(count(turn.before, searcher, nodes))
        counts["games"] += 1
    rates = [
        f"{name} {counts[name] / counts['leads']:.0%}"
        for name in ("differs", "told", "reversed", "weightiest")
    ]
    return (
        f"{counts['leads']} clear leads in {counts['games']} games: {', '.join(rates)}; "
        f"idle warnings: {counts['idle']} of {counts['warnings']}"
    )


@click.command(help=__doc__)
@click.argument("rule_sets", nargs=-1, required=True, type=click.Choice(list(RULE_SETS)))
@click.option("--leads", default=100, show_default=True, help="Play until there are so many clear leads.")
@click.option("--nodes", default=2000, show_default=True)
@click.option("--seed", default=1000, show_default=True)
def main(rule_sets: tuple[str, ...], leads: int, nodes: int, seed: int) -> None:
    for rule_set in rule_sets:
        click.echo(f"{rule_set:10} {measure(rule_set, leads, nodes, seed)}")


if __name__ == "__main__":
    main()
