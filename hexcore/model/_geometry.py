"""The hexagonal table in the user's coordinates, for checking layouts and explaining faults."""

from collections.abc import Sequence
from typing import NamedTuple

from hexcore.common import PositionError, blaming
from hexcore.model._notation import MAX_COORDINATE, Action, Cell, cell_text, too_far_out

DIRECTIONS = ((1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1))


class Top(NamedTuple):
    """What a laid cell shows."""

    value: int
    height: int
    tile: int  # its place in the board


def neighbours(cell: Cell) -> list[Cell]:
    return [(cell[0] + q, cell[1] + r) for q, r in DIRECTIONS]


def distance(first: Cell, second: Cell) -> int:
    q, r = first[0] - second[0], first[1] - second[1]
    return max(abs(q), abs(r), abs(q + r))


def top_view(board: Sequence[Action]) -> dict[Cell, Top]:
    shown: dict[Cell, Top] = {}
    for number, placement in enumerate(board):
        _lay(shown, placement, number)
    return shown


def cells_beside(board: Sequence[Action]) -> set[Cell]:
    """Every cell beside a laid one, whether or not it is laid itself."""
    return {near for laid in top_view(board) for near in neighbours(laid)}


def levels(board: Sequence[Action]) -> list[int]:
    """How many tiles lie under each one."""
    shown: dict[Cell, Top] = {}
    return [_lay(shown, placement, number) for number, placement in enumerate(board)]


def stack_fault(shown: dict[Cell, Top], placement: Action) -> str | None:
    """Why a tile that covers a laid cell may not be stacked there."""
    first, second = (shown.get(cell) for cell in placement.cells)
    if first is None or second is None or first.height != second.height:
        return "a stacked tile must rest on two cells of equal height"
    if first.tile == second.tile:
        return "a stacked tile must rest on two separate tiles"
    if (first.value, second.value) != placement.values:
        return (
            f"a stacked tile must cover its own pips, but those cells show {first.value} and {second.value}"
        )
    return None


def check_table(board: Sequence[Action], stacks: bool, span: int | None = None) -> None:
    """Refuses a layout that tiles cannot form. With a `span`, it may be in parts within that distance."""
    if not board:
        raise PositionError.at(
            "board", "it is empty, but the opening tile is always laid", "list it, as in `new`"
        )
    shown: dict[Cell, Top] = {}
    for number, placement in enumerate(board):
        taken = [cell for cell in placement.cells if cell in shown]
        fault = None
        if len(placement.cells) == 2 and distance(*placement.cells) != 1:
            fault = "its cells are not neighbours"
        elif taken and stacks:
            fault = stack_fault(shown, placement)
        elif taken:
            fault = f"it overlaps {board[shown[taken[0]].tile]} on {cell_text(taken[0])}"
        if fault:
            raise PositionError.at(("board", number), f"{placement}: {fault}", "check its cells")
        _lay(shown, placement, number)
    if span is None:
        _check_connected(board, shown)
        _check_in_range(board)
    elif any(distance(first, second) >= span for first in shown for second in shown):
        raise PositionError.at(
            "board", "its parts lie further apart than all the tiles could reach", "check the cells"
        )


def _lay(shown: dict[Cell, Top], placement: Action, number: int) -> int:
    level = shown[placement.cells[0]].height if placement.cells[0] in shown else 0
    for value, cell in zip(placement.values, placement.cells, strict=False):
        shown[cell] = Top(value, level + 1, number)
    return level


def _check_in_range(board: Sequence[Action]) -> None:
    """One tile within the limit is enough, so that whatever play makes of a valid file is valid too."""
    outside = [[cell for cell in tile.cells if max(map(abs, cell)) > MAX_COORDINATE] for tile in board]
    if all(outside):
        with blaming(("board", 0)):
            raise too_far_out(outside[0][0])


def _check_connected(board: Sequence[Action], shown: dict[Cell, Top]) -> None:
    apart = dict(shown)
    frontier = [board[0].cells[0]]
    while frontier:
        cell = frontier.pop()
        if apart.pop(cell, None) is not None:
            frontier += neighbours(cell)
    if apart:
        number = min(top.tile for top in apart.values())
        raise PositionError.at(
            ("board", number),
            f"the layout is in parts: {board[number]} is not connected to {board[0]}",
            "check its cells, or add the tiles between",
        )
