"""A user's own Python object, which judges batches of positions in the compact encoding."""

import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

from hexcore.common import printable, quoted
from search.evaluation._model import EvaluatorError
from search.evaluation._scripts import names_in, printing_aside

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Judging = Callable[[Any, Any], Any]
"""From observations and masks to priors and values."""

_IN_A_FILE = re.compile(r"(.+\.py)(?::(\w*))?", re.IGNORECASE | re.DOTALL)
_ROUNDING = 1e-3


class Verdict(NamedTuple):
    priors: "NDArray[np.float64]"  # of the legal actions; they add up to 1
    returns: "NDArray[np.float64]"  # by seat, counted on from the mover


class OwnEvaluator:
    def __init__(self, judging: Judging, name: str | None = None) -> None:
        self._judging = judging
        self.name = name or str(getattr(judging, "__name__", type(judging).__name__))

    def judge(self, observations: Any, masks: Any, actions: list[Any], seats: int) -> list[Verdict]:
        """`actions` are each position's legal ones. Raises EvaluatorError."""
        import numpy as np

        size, shape = len(actions), masks.shape
        with _blaming(f"the evaluator {self.name} failed"):
            answer = self._judging(observations, masks)
        if not (isinstance(answer, tuple | list) and len(answer) == 2):
            raise self._fault(f"a {type(answer).__name__}", "a pair: priors, values")
        with _blaming(f"the evaluator {self.name} returned no arrays of numbers"):
            priors = np.broadcast_to(1.0, shape) if answer[0] is None else np.asarray(answer[0])
            values = np.asarray(answer[1]).astype(np.float64)
            weights = [
                row[legal].astype(np.float64)
                for row, legal in zip(priors if priors.shape == shape else (), actions, strict=False)
            ]
        if priors.shape != shape:
            raise self._fault(f"priors of shape {priors.shape}", f"{shape}, like the masks, or None")
        if values.shape not in ((size,), (size, seats)):
            raise self._fault(f"values of shape {values.shape}", f"{(size,)} or {(size, seats)}")
        if not (is_sound := abs(values) <= 1 + _ROUNDING).all():
            raise self._fault(f"a value of {values[~is_sound][0]:g}", "values from -1 to 1")
        every = np.concatenate(weights)
        if not (is_sound := np.isfinite(every) & (every >= 0)).all():
            raise self._fault(f"a prior of {every[~is_sound][0]:g}", "weights of 0 or more, as softmax gives")
        if values.ndim == 1:
            values = np.column_stack([values, *[-values / (seats - 1)] * (seats - 1)])
        weights = [each / each.max() if each.any() else each + 1 for each in weights]
        return [Verdict(each / each.sum(), returns) for each, returns in zip(weights, values, strict=True)]

    def _fault(self, given: str, wanted: str) -> EvaluatorError:
        return EvaluatorError(f"the evaluator {self.name} returned {given}; it must return {wanted}")


class ScriptEvaluator(OwnEvaluator):
    """That which `FILE.py:NAME` names. A worker is sent its source, as it was read here."""

    def __init__(self, path: str, name: str, source: bytes, edition: int) -> None:
        file = os.path.basename(path)
        with _blaming(f"cannot load the evaluator {quoted(f'{file}:{name}')}"):
            judging = names_in(path, source, edition).get(name)
        if not callable(judging) or isinstance(judging, type):
            raise EvaluatorError(f"{quoted(file)} has no function or callable object named {name}")
        super().__init__(printing_aside()(judging), f"{file}:{name}")
        # A worker outlives a run, and by the next the same source may load other weights.
        self._as_sent = path, name, source, time.time_ns()

    def __reduce__(self) -> tuple[Any, ...]:
        return ScriptEvaluator, self._as_sent


def split_script(asked: str) -> tuple[str, str | None]:
    """The two parts of `FILE.py:NAME`, or else the text as it is."""
    if not (match := _IN_A_FILE.fullmatch(asked)):
        return asked, None
    if not match[2]:
        raise EvaluatorError(f"{quoted(asked)} does not say what in it judges; write FILE.py:NAME")
    return match[1], match[2]


@contextmanager
def _blaming(words: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        raise EvaluatorError(printable(f"{words}: {cause}")) from error
