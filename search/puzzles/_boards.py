"""Other valid boards: new symbols on a given shape, and new shapes."""

import math
import random
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from threading import Event
from time import monotonic
from typing import Any

from hexcore.common import counted, quoted, seed_word
from hexcore.games.heptalion.board import PUBLISHED_BOARD, SYMBOLS, placements_on, squares_of
from hexcore.model import Cell
from search.puzzles import _pictures
from search.puzzles._annealing import anneal
from search.puzzles._outlines import fully_symmetric, random_shape
from search.puzzles.grid import (
    COPIES,
    PAIRS,
    SQUARES,
    Board,
    Rows,
    Shape,
    arrangement_key,
    neighbours,
    rows_from,
    rows_of,
    shape_key,
    symmetries,
)

_SWAPS = 200_000  # in one try: a few milliseconds, and enough for most tries to succeed
_PATIENCE = 1000  # fruitless tries in a row, at a shape or at its symbols, before giving up
_SYMMETRIES = (8, 4, 2, 1)
_SAMPLE = 10  # shapes to find by default, where there are too many to list


@dataclass(frozen=True)
class Boards:
    """What `symbols` and `shapes` find.

    `finished` is false if the search stopped short of an answer. `proved` is true if no further board exists.
    `reason` says either in a sentence.
    """

    __module__ = "search.puzzles"

    boards: tuple[Rows, ...]
    finished: bool
    proved: bool
    reason: str

    @property
    def symmetries(self) -> tuple[int, ...]:
        """How many turns and reflections keep each board's shape: 8, 4, 2 or 1."""
        return tuple(symmetries(squares_of(rows)) for rows in self.boards)

    def as_json(self) -> dict[str, Any]:
        return {
            "boards": [list(rows) for rows in self.boards],
            "symmetries": list(self.symmetries),
            "finished": self.finished,
            "proved": self.proved,
            "reason": self.reason,
        }

    def svg(self) -> str:
        """The boards side by side, or the reason that there are none."""
        return _pictures.sheet(self.boards) if self.boards else _pictures.notice(self.reason)


def symbols(
    board: Board | None = None,
    count: int = 1,
    seed: int | None = None,
    *,
    time: float | None = None,
    progress: Callable[[int], object] | None = None,
    until: Event | None = None,
) -> Boards:
    """Valid arrangements on a board's shape, unlike each other and unlike the board's own.

    `progress` is told the number found so far. The search stops after `time` seconds, or once `until` is set.
    """
    rows, hunt = rows_from(board), _Hunt(count, seed, time, progress, until)
    given, pairs = squares_of(rows), len(placements_on(rows))
    if (len(given), pairs) != (SQUARES, PAIRS):
        return hunt.proof(
            f"No valid arrangement exists, and that is proved: the shape has {counted(len(given), 'square')} "
            f"and {counted(pairs, 'neighbouring pair')}, but a valid board has {SQUARES} and {PAIRS}."
        )
    seen = {arrangement_key(given)}
    while squares := hunt.arrange(given, seen):
        hunt.keep(rows_of(squares, len(rows[0]), len(rows)))
    return hunt.result()


def shapes(
    count: int | None = None,
    seed: int | None = None,
    *,
    symmetry: int | None = None,
    time: float | None = None,
    progress: Callable[[int], object] | None = None,
    until: Event | None = None,
) -> Boards:
    """Valid boards of connected shapes, unlike each other and the published one, the most symmetric first.

    `symmetry` keeps to shapes with just 8, 4, 2 or 1 symmetries. With no `count`, it lists all that have 8,
    or finds ten with the symmetry asked for. The other arguments are those of `symbols`.
    """
    if symmetry is not None and symmetry not in _SYMMETRIES:
        raise ValueError(f"a shape has 8, 4, 2 or 1 symmetries, not {quoted(symmetry)}")
    seen = {shape_key(squares_of(PUBLISHED_BOARD))}
    full = [shape for shape in fully_symmetric() if shape_key(shape) not in seen]
    if count is None:
        count, symmetry = (len(full), 8) if symmetry in (None, 8) else (_SAMPLE, symmetry)
    hunt = _Hunt(count, seed, time, progress, until)
    for order in _SYMMETRIES if symmetry is None else [int(symmetry)]:
        for shape in full if order == 8 else hunt.new_shapes(order, seen):
            if squares := hunt.arrange(shape, set()):
                hunt.keep(rows_of(squares))
    if symmetry == 8 and len(hunt.boards) == len(full):
        return hunt.proof(
            f"These {len(full)} and the published one are all the fully symmetric shapes, and that is "
            f"proved: no other connected one has {SQUARES} squares and {PAIRS} neighbouring pairs."
        )
    return hunt.result()


class _Hunt:
    """One search's limits, random numbers and boards so far."""

    def __init__(
        self,
        count: int,
        seed: int | None,
        time: float | None,
        progress: Callable[[int], object] | None,
        until: Event | None,
    ) -> None:
        if not isinstance(count, int) or count < 1:
            raise ValueError(f"count is a whole number from 1 up, not {quoted(count)}")
        if time is not None and not (isinstance(time, int | float) and time > 0):
            raise ValueError(f"time is a number of seconds above 0, not {quoted(time)}")
        self.boards: list[Rows] = []
        self._count, self._progress, self._until = count, progress, until or Event()
        self._deadline = monotonic() + (time or math.inf)
        self._rng = random.Random(seed_word(seed))

    def arrange(self, shape: Collection[Cell], seen: set[bytes]) -> dict[Cell, int] | None:
        """A valid arrangement that is not yet in `seen`, which it joins."""
        numbers = {cell: number for number, cell in enumerate(sorted(shape))}
        beside = [[numbers[other] for other in neighbours(cell, numbers)] for cell in numbers]
        start = list(range(len(SYMBOLS))) * COPIES
        for _ in self._tries():
            self._rng.shuffle(start)
            if order := anneal(beside, start, self._rng.getrandbits(64), _SWAPS):
                squares = dict(zip(numbers, order, strict=True))
                if (key := arrangement_key(squares)) not in seen:
                    seen.add(key)
                    return squares
        return None

    def new_shapes(self, symmetry: int, seen: set[tuple[Cell, ...]]) -> Iterator[Shape]:
        """Shapes that are not yet in `seen`, which they join, for as long as they turn up."""
        while True:
            walks = filter(None, (random_shape(symmetry, self._rng) for _ in self._tries()))
            shape = next((shape for shape in walks if shape_key(shape) not in seen), None)
            if shape is None:
                return
            seen.add(shape_key(shape))
            yield shape

    def keep(self, rows: Rows) -> None:
        self.boards.append(rows)
        if self._progress:
            self._progress(len(self.boards))

    def proof(self, reason: str) -> Boards:
        return Boards(tuple(self.boards), finished=True, proved=True, reason=reason)

    def result(self) -> Boards:
        finished = len(self.boards) == self._count
        reason = f"Found {counted(len(self.boards), 'valid board')}"
        if not finished:
            cause = self._interruption() or f"{_PATIENCE:,} tries in a row failed"
            claim = "there are no more" if self.boards else "there is none"
            reason += f" of the {self._count:,} asked for before {cause}. It is not proved that {claim}"
        return Boards(tuple(self.boards), finished, proved=False, reason=reason + ".")

    def _tries(self) -> Iterator[None]:
        for _ in range(_PATIENCE):
            if len(self.boards) == self._count or self._interruption():
                return
            yield None

    def _interruption(self) -> str | None:
        if self._until.is_set():
            return "the search was stopped"
        return "time ran out" if monotonic() >= self._deadline else None
