"""Sums of a matrix's rows, which is all that a sparse layer does."""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import embedding_bag

_Numbers = NDArray[Any]


class Bags:
    """Lists of rows, each to be summed.

    PyTorch's own gradient sorts the rows at every step. Bags are used many times, so they sort once: the
    gradient is then the same kind of sum, from the bags that each row is in.
    """

    def __init__(
        self, rows: _Numbers, sizes: _Numbers, row_count: int, weights: _Numbers | None = None
    ) -> None:
        order = np.argsort(rows, kind="stable")
        bags = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        self.by_bag = _arguments(rows, sizes, weights)
        uses = np.bincount(rows, minlength=row_count)
        self.by_row = _arguments(bags[order], uses, None if weights is None else weights[order])

    def sums(self, matrix: torch.Tensor) -> torch.Tensor:
        summed: torch.Tensor = _Sums.apply(matrix, self)  # type: ignore[no-untyped-call]
        return summed


class _Sums(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, matrix: torch.Tensor, bags: Bags) -> torch.Tensor:
        context.bags = bags
        return embedding_bag(weight=matrix.detach(), **bags.by_bag)

    @staticmethod
    def backward(context: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None]:
        return embedding_bag(weight=gradient.contiguous(), **context.bags.by_row), None


def _arguments(members: _Numbers, sizes: _Numbers, weights: _Numbers | None) -> dict[str, Any]:
    return {
        "input": torch.from_numpy(members.astype(np.int32)),
        "offsets": torch.from_numpy((np.cumsum(sizes) - sizes).astype(np.int32)),
        "per_sample_weights": None if weights is None else torch.from_numpy(weights.astype(np.float32)),
        "mode": "sum",
    }
