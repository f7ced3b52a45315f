"""The variants that a sweep of options makes, and what is known of each before any match."""

import itertools
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from hexcore.common import DeadRulesError, name_key, printable
from hexcore.games import game_name, rules_class, rules_for
from hexcore.model import Rules
from hexcore.native import own_game
from hexcore.play import deal
from search.runs import RunError
from search.solver import is_duel
from search.study._dying import death_in_random_play

_MOST_VARIANTS = 1000

Sweep = Mapping[str, Mapping[str, object]]
"""For each option, its values by the names that they are to go by."""


@dataclass(frozen=True)
class Entry:
    folder: str
    label: str
    typed: Mapping[str, object]  # its options, as the sweep has them
    options: dict[str, Any]  # those, as JSON has them
    rules: Rules | None  # None if the game refuses them as dead
    dead: str | None  # why play dies at once
    solved: bool


def entries_of(game: str, sweep: Sweep, players: int) -> list[Entry]:
    grid = itertools.product(*(values.items() for values in sweep.values()))
    picks = list(itertools.islice(grid, _MOST_VARIANTS + 1))
    if len(picks) > _MOST_VARIANTS:
        raise RunError(f"the options make over {_MOST_VARIANTS:,} variants; sweep fewer at once")
    return [
        _entry(f"variant-{number}", game, dict(zip(sweep, chosen, strict=True)), players)
        for number, chosen in enumerate(picks, 1)
    ]


def _entry(folder: str, game: str, chosen: Mapping[str, tuple[str, object]], players: int) -> Entry:
    definition = rules_class(game_name(game))
    label = printable(", ".join(f"{name}={shown}" for name, (shown, _) in chosen.items()) or definition.title)
    typed = {name: value for name, (_, value) in chosen.items()}
    by_key = {name_key(name): value for name, value in typed.items()}
    swept = [name for name in definition.option_defaults if name_key(name) in by_key]
    try:
        rules = rules_for(game, typed, players)
    except DeadRulesError as error:
        options = {name: definition.read_option(name, by_key[name_key(name)]) for name in swept}
        return Entry(folder, label, typed, _as_json(options), None, printable(error.fault), False)
    options = {name: rules.options[name] for name in swept}
    return Entry(
        folder, label, typed, _as_json(options), rules, death_in_random_play(rules), _is_solvable(rules)
    )


def _as_json(options: dict[str, Any]) -> dict[str, Any]:
    return dict(json.loads(json.dumps(options)))


def _is_solvable(rules: Rules) -> bool:
    start = deal(rules, 0)
    view = start.seen_by(start.layout.to_move)
    return rules.seats == 2 and not view.unknowns() and is_duel(own_game(view))
