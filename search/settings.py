"""The settings of a search. Each has one default here; settings.json has where a game's differ."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache, lru_cache
from numbers import Real
from pathlib import Path
from typing import Any

from hexcore.common import prefixing, quoted, read_number, suggestion
from hexcore.model import Rules
from hexcore.native import game_for

TUNED_FILE = Path(__file__).with_name("settings.json")


def _number(default: float, least: float, most: float) -> Any:
    return field(default=default, metadata={"range": (least, most)})


def _searcher() -> Any:
    return field(default="mcts", metadata={"choices": ("mcts", "alphabeta")})


@dataclass(frozen=True)
class Settings:
    # What `auto` chooses
    hidden_searcher: str = _searcher()
    """The searcher while the mover cannot see every tile."""
    open_searcher: str = _searcher()
    """The searcher once it can."""
    proof_exponent: float = _number(0.35, 0, 1)
    """A proof is tried when the limits allow this power of the number of lines to the end."""
    solved_deals: int = _number(0, 0, 200)
    """With no more possible deals than this, it solves each if it can, or else uses `open_searcher`."""

    # Inference
    inference_floor: float = _number(1.0, 0.001, 1)
    """The least weight of a hand with a tile that its seat might better have laid. 1 weighs all alike."""
    inference_seconds: float = _number(0.0, 0, 1)
    """It has no effect, and is accepted because programs may set it."""

    # MCTS
    exploration: float = _number(0.7, 0, 100)
    """The weight of a move's prior against its mean result, in the selection formula."""
    margin_worth: float = _number(0.002, 0, 1)
    """What a point of margin is worth, in shares of first place."""
    first_play_loss: float = _number(0.0, -1, 1)
    """How much worse than its position an untried move is taken to be."""
    temperature: float = _number(1.0, 0.01, 100)
    """Above 1 it flattens the priors, and below 1 sharpens them."""
    widening: float = _number(1.0, 0, 100)
    """A node with n visits considers its 2 + widening * sqrt(n) likeliest moves."""
    expand_after: int = _number(8, 0, 1_000_000)
    """The visits that a leaf needs before its moves are listed."""
    playout_plies: int = _number(0, 0, 1000)
    """The moves played on from a leaf before its static value is asked."""
    playout_choices: int = _number(1, 1, 100)
    """Each of those is the likeliest of so many random moves."""
    batch_size: int = _number(32, 1, 4096)
    """The most leaves that a user's Python evaluator is given at once."""

    # Alpha-beta
    sampled_depth: int = _number(3, 1, 100)
    """The deepest that it searches each sampled deal, without a depth limit."""
    selectivity: float = _number(0.0, 0, 4)
    """The plies cut from a move's search for each factor e that its prior falls short. 0 cuts none."""
    futility: float = _number(0.0, 0, 100)
    """When selective and above 0: a static value so far outside the window, in log odds, is taken."""
    history_worth: float = _number(1.0, 0, 100)
    """When selective: the most that refuting other moves adds to a move's prior, as a logarithm."""

    # The solver
    prior_order_plies: int = _number(7, 0, 1000)
    """With so many moves or more still to come, it orders moves by their priors."""
    value_order_plies: int = _number(9, 0, 1000)
    """With so many, also by the static value after each."""

    # Win chances: the log odds that a searcher finds are multiplied by its confidence, and its bias is added
    mcts_confidence: float = _number(1.0, 0.01, 100)
    mcts_confidence_step: float = _number(1.0, 0.01, 100)
    """The factor by which that grows from 600 nodes to 6,000: better play turns more leads into wins."""
    mcts_bias: float = _number(0.0, -10, 10)
    mcts_bias_step: float = _number(0.0, -10, 10)
    """What the bias gains for each tenfold of nodes past 600: a longer search flatters the mover less."""
    alphabeta_confidence: float = _number(1.0, 0.01, 100)
    alphabeta_confidence_step: float = _number(1.0, 0.01, 100)
    alphabeta_bias: float = _number(0.0, -10, 10)
    alphabeta_bias_step: float = _number(0.0, -10, 10)

    # Errors: how far more thought may move a chance, as a share of the spread of the game's result
    hidden_doubt: float = _number(0.05, 0, 1)
    """While the mover cannot see every tile."""
    open_doubt: float = _number(0.2, 0, 1)
    """Once it can."""


_FIELDS = {each.name: each for each in fields(Settings)}
SETTING_NAMES = tuple(_FIELDS)


def settings_for(rules: Rules, evaluator_kind: str, changes: Mapping[str, Any]) -> Settings:
    """The tuned settings for some rules and a kind of evaluator, with checked changes."""
    tuned = _tuned(rules, evaluator_kind)
    return replace(tuned, **changes) if changes else tuned


def checked_changes(changes: Mapping[str, object] | None) -> dict[str, Any]:
    """A user's settings, as values or as typed. Raises ValueError."""
    if not isinstance(changes, Mapping | None):
        raise ValueError(f"settings must map names to values, not be {quoted(changes)}")
    return dict(read_setting(name, value) for name, value in (changes or {}).items())


def read_setting(typed_name: str, value: object) -> tuple[str, Any]:
    """A setting's own name, and a value that it may have. Raises ValueError."""
    name = str(typed_name).strip().lower().replace("-", "_")
    if name not in _FIELDS:
        raise ValueError(f"{quoted(typed_name)} is not a setting; {suggestion(name, _FIELDS)}")
    allowed = _FIELDS[name].metadata
    with prefixing(name):
        if "choices" in allowed:
            return name, _one_of(value, allowed["choices"])
        least, most = allowed["range"]
        return name, _within(value, least, most, whole=_FIELDS[name].type is int)


def _one_of(value: object, choices: tuple[str, ...]) -> str:
    if (word := str(value).strip().lower()) not in choices:
        raise ValueError(f"it must be {' or '.join(choices)}, not {quoted(value)}")
    return word


def _within(value: Any, least: float, most: float, whole: bool) -> float:
    number: Any = read_number(value) if isinstance(value, str) else value
    is_number = isinstance(number, Real) and not isinstance(number, bool)
    if not (is_number and least <= number <= most) or (whole and number % 1):
        raise ValueError(f"it must be a {'whole ' * whole}number from {least} to {most}, not {quoted(value)}")
    return int(number) if whole else float(number)


def headings_for(rules: Rules) -> list[str]:
    """Those of settings.json that apply, each overriding the last: such as hexomino, hexomino-colours-3."""
    profile = game_for(rules).profile
    if rules.seats == 2:
        return [rules.game, profile]
    table = f"{profile}-{rules.seats}"
    return [rules.game, profile, table, table + "-hidden" * (not rules.options["open_hands"])]


@lru_cache(maxsize=64)
def _tuned(rules: Rules, evaluator_kind: str) -> Settings:
    entries = (_tuned_file()[evaluator_kind].get(heading, {}) for heading in headings_for(rules))
    return Settings(**{name: value for entry in entries for name, value in entry.items()})


@cache
def _tuned_file() -> Any:
    return json.loads(TUNED_FILE.read_bytes())
