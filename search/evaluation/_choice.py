"""Turns what a user asks for, a word or a file, into weights that fit the rules in hand."""

import json
import os
from functools import cache
from pathlib import Path

from hexcore.common import prefixing, quoted, suggestion
from hexcore.model import Rules
from hexcore.native import game_for
from search.evaluation._linear_model import read_linear
from search.evaluation._model import EvaluatorError, Model
from search.evaluation.own import Judging, OwnEvaluator, read_own

Asked = str | os.PathLike[str] | Judging | None

WEIGHTS = Path(__file__).with_name("weights")

_WORDS = ("auto", "network", "linear")
_ZIP_START = b"PK"
_MOST_BYTES = 1 << 26
_STRONGER_NETWORKS = frozenset(json.loads((WEIGHTS / "defaults.json").read_bytes())["network"])


class EvaluatorChoice:
    """A file is read at once, so that a bad one is refused before any search.

    Beside a user's Python object, the best shipped model still orders the solver's moves.
    """

    def __init__(self, asked: Asked) -> None:
        if isinstance(asked, type) or not (isinstance(asked, str | os.PathLike | None) or callable(asked)):
            raise EvaluatorError(
                f"an evaluator is one of {', '.join(_WORDS)}, a file or a callable, not {quoted(asked)}"
            )
        self._word = "auto"
        self._file: Model | None = None
        self.own: OwnEvaluator | None = None
        if callable(asked):
            self.own = OwnEvaluator(asked)
        elif isinstance(asked, str) and asked.strip().lower() in _WORDS:
            self._word = asked.strip().lower()
        elif asked is not None:
            self.own = read_own(os.fspath(asked))
            self._file = None if self.own else read_model(asked)

    def name_for(self, rules: Rules) -> str:
        """As an answer gives it."""
        return (self.own or self.model_for(rules)).name

    def model_for(self, rules: Rules) -> Model:
        """Raises EvaluatorError if the choice does not fit."""
        model = self.unchecked_model_for(rules)
        model.check_fits(rules)
        return model

    def unchecked_model_for(self, rules: Rules) -> Model:
        if self._file:
            return self._file
        if self._word == "network" or (self._word == "auto" and _network_is_stronger(rules)):
            return _shipped_network(rules.game)
        return _shipped_linear(game_for(rules).profile)


def _network_is_stronger(rules: Rules) -> bool:
    """Whether matches have shown it for these very rules, with hands both open and hidden."""
    is_standard = rules.seats == 2 and rules.changed_options().keys() <= {"open_hands"}
    return is_standard and rules.game in _STRONGER_NETWORKS


def read_model(path: str | os.PathLike[str]) -> Model:
    """A user's file."""
    name = os.fspath(path)
    try:
        with open(os.path.expanduser(name), "rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "that is no file's name"
        cure = "" if os.path.splitext(name)[1] or os.sep in name else f"; {suggestion(name, _WORDS)}"
        raise EvaluatorError(f"cannot read the evaluator {quoted(name)}: {cause}{cure}") from None
    with prefixing(name, EvaluatorError):
        if len(content) > _MOST_BYTES:
            raise ValueError("it is too large to be an evaluator")
        return _read(os.path.basename(name), content)


def _read(name: str, content: bytes) -> Model:
    if not content.startswith(_ZIP_START):
        return read_linear(name, content)
    from search.evaluation.network_model import read_network

    return read_network(name, content)


@cache
def _shipped_network(game: str) -> Model:
    return _read("network", (WEIGHTS / f"{game}.npz").read_bytes())


@cache
def _shipped_linear(profile: str) -> Model:
    return read_linear("linear", (WEIGHTS / f"{profile}.json").read_bytes())
