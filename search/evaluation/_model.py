"""What every kind of weights offers, and how a file of them is refused."""

from collections.abc import Mapping
from typing import Any, Protocol

from hexcore.common import InputError, quoted
from hexcore.model import Rules
from hexcore.native.game import Game
from search.evaluation.evaluator import Evaluator


class EvaluatorError(InputError):
    """An evaluator cannot be read, or does not fit the rules in hand."""

    __module__ = "search"


class Model(Protocol):
    """Weights, from which each thread makes an `Evaluator` of its own."""

    @property
    def name(self) -> str:
        """As an answer gives it: the kind, or the name of a user's file."""

    @property
    def kind(self) -> str:
        """Either linear or network."""

    def check_fits(self, rules: Rules) -> None:
        """Raises EvaluatorError."""

    def evaluator_for(self, game: Game) -> Evaluator: ...


def check_heading(heading: Any, kind: str, newest: int) -> None:
    """Raises ValueError unless this is the top of a file of that kind, in a format that we know."""
    if not isinstance(heading, Mapping) or heading.get("evaluator") != kind:
        raise ValueError(f'it does not hold a {kind} evaluator, whose heading has "evaluator": "{kind}"')
    if heading.get("format") not in range(1, newest + 1):
        found = quoted(heading.get("format"))
        raise ValueError(f"its format is {found}, and this hexsolve reads the numbers up to {newest}")
