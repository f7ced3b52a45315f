"""Self-play's records, shuffled into batches to learn from."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from hexcore.native.features import Features
from search.training._bags import Bags
from search.training._work import Records
from search.training.lessons import LESSON_FIELDS

BATCH_SIZE = 1024


class Minibatch(NamedTuple):
    """Positions, with a column for each seat from the mover on, or for each candidate move."""

    positions: Bags
    scores: torch.Tensor
    wins: torch.Tensor
    ties: torch.Tensor
    final_scores: torch.Tensor
    moves: Bags  # for each move, those that describe it, then any that examine it
    verdicts: torch.Tensor
    is_move: torch.Tensor


def batches_of(records: Sequence[Records], features: Features, rng: np.random.Generator) -> list[Minibatch]:
    """Each has one number of seats."""
    lessons = np.frombuffer(b"".join(each.lessons for each in records), LESSON_FIELDS)
    position_rows = np.frombuffer(b"".join(each.position_rows for each in records), np.uint16)
    move_rows = np.frombuffer(b"".join(each.move_rows for each in records), np.uint16)
    position_counts, move_counts = lessons["position_rows"].astype(int), lessons["move_rows"].sum((1, 2), int)

    def batch(chosen: NDArray[Any]) -> Minibatch:
        picked = lessons[chosen]
        by_seat = (
            picked[name][:, : picked["seats"][0]] for name in ("scores", "wins", "ties", "final_scores")
        )
        scores, wins, ties, final_scores = (torch.tensor(column.copy()) for column in by_seat)
        rows = _runs(position_rows, position_counts, chosen)
        positions = Bags(rows, position_counts[chosen], features.of_positions.size)
        rows = _runs(move_rows, move_counts, chosen)
        sizes = picked["move_rows"] if features.examines else picked["move_rows"][:, :, 0]
        moves = Bags(rows, sizes.ravel().astype(int), features.of_moves.size)
        verdicts = torch.tensor(picked["verdicts"].copy())
        is_move = torch.tensor(np.arange(verdicts.shape[1]) < picked["candidates"][:, None])
        return Minibatch(positions, scores, wins, ties, final_scores, moves, verdicts, is_move)

    tables = (np.flatnonzero(lessons["seats"] == seats) for seats in np.unique(lessons["seats"]))
    parts = [
        part
        for table in tables
        for part in np.array_split(rng.permutation(table), max(1, round(len(table) / BATCH_SIZE)))
    ]
    return [batch(parts[number]) for number in rng.permutation(len(parts))]


def _runs(items: NDArray[Any], lengths: NDArray[Any], chosen: NDArray[Any]) -> NDArray[Any]:
    """Some of the runs that `items` is made of, end to end."""
    ends, wanted = np.cumsum(lengths)[chosen], lengths[chosen]
    runs: NDArray[Any] = items[np.repeat(ends - np.cumsum(wanted), wanted) + np.arange(wanted.sum())]
    return runs
