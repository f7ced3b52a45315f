"""Turns what a user asks for, a word or a file, into weights that fit the rules in hand."""

import os
from functools import cache, lru_cache
from pathlib import Path
from typing import TypeAlias

from hexcore.common import prefixing, quoted, suggestion
from hexcore.model import Rules
from hexcore.native import game_for
from search.builds import digest_of
from search.evaluation._linear_model import read_linear
from search.evaluation._model import EvaluatorError, Model
from search.evaluation.own import Judging, OwnEvaluator, ScriptEvaluator, split_script

Asked: TypeAlias = "str | os.PathLike[str] | Judging | EvaluatorChoice | None"

WEIGHTS = Path(__file__).with_name("weights")

_WORDS = ("auto", "network", "linear")
_ZIP_START = b"PK"
_MOST_BYTES = 1 << 26


class EvaluatorChoice:
    """A file is read once and at once, so that a bad one is refused before any search. It is pickled whole.

    Beside a user's Python object, the shipped network still orders the solver's moves.
    """

    def __init__(self, asked: Asked) -> None:
        self._word = "auto"
        self._file: Model | None = None
        self.own: OwnEvaluator | None = None
        self.digest: str | None = None  # of a user's file
        self.scripts: dict[str, str] = {}  # that digest, by each path at which a worker may have the Python
        if isinstance(asked, EvaluatorChoice):
            vars(self).update(vars(asked))
        elif isinstance(asked, str) and asked.strip().lower() in _WORDS:
            self._word = asked.strip().lower()
        elif isinstance(asked, str | os.PathLike):
            self._read_file(os.fspath(asked))
        elif callable(asked) and not isinstance(asked, type):
            self.own = OwnEvaluator(asked)
        elif asked is not None:
            raise EvaluatorError(
                f"an evaluator is one of {', '.join(_WORDS)}, a file or a callable, not {quoted(asked)}"
            )

    def _read_file(self, asked: str) -> None:
        file, name = split_script(asked)
        content, path = _content_of(file), os.path.expanduser(file)
        self.digest = digest_of(content)
        if name:
            self.own = ScriptEvaluator(os.path.abspath(path), name, content, os.stat(path).st_mtime_ns)
            self.scripts = dict.fromkeys([path, os.path.abspath(path)], self.digest)
        else:
            with prefixing(file, EvaluatorError):
                self._file = _read(os.path.basename(file), content)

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
        if self._word == "linear":
            return _shipped_linear(game_for(rules).profile)
        return _shipped_network(rules.game if rules.is_standard else _name_for_any(rules))

    def is_fitted(self, rules: Rules) -> bool:
        """Whether it was fitted to rules like these, and its chances too."""
        if self.own or not rules.is_like_published:
            return False
        return self.model_for(rules).kind == "network" or rules.seats == 2


def read_for_run(asked: str | None, scheduler: str | None) -> EvaluatorChoice:
    try:
        return EvaluatorChoice(asked)
    except EvaluatorError as error:
        if scheduler and asked and not os.path.exists(os.path.expanduser(split_script(asked)[0])):
            raise EvaluatorError(
                f"{error}; the workers are sent it from this machine, so copy it here"
            ) from None
        raise


@lru_cache(maxsize=64)
def _name_for_any(rules: Rules) -> str:
    """A profile may have a network of its own, and a game whose features have no sizes needs only one."""
    names = f"{game_for(rules).profile}-any", f"{rules.game}-any", rules.game
    return next(name for name in names if (WEIGHTS / f"{name}.npz").exists())


def _content_of(name: str) -> bytes:
    try:
        with open(os.path.expanduser(name), "rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "that is no file's name"
        cure = "" if os.path.splitext(name)[1] or os.sep in name else f"; {suggestion(name, _WORDS)}"
        raise EvaluatorError(f"cannot read the evaluator {quoted(name)}: {cause}{cure}") from None
    if len(content) > _MOST_BYTES:
        raise EvaluatorError(f"{name}: it is too large to be an evaluator")
    return content


def _read(name: str, content: bytes) -> Model:
    if not content.startswith(_ZIP_START):
        return read_linear(name, content)
    from search.evaluation.network_model import read_network

    return read_network(name, content)


@cache
def _shipped_network(name: str) -> Model:
    return _read("network", (WEIGHTS / f"{name}.npz").read_bytes())


@cache
def _shipped_linear(profile: str) -> Model:
    return read_linear("linear", (WEIGHTS / f"{profile}.json").read_bytes())
