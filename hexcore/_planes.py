"""What a seat sees, as planes for a network. docs/research.md lists them."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from hexcore._geometry import levels, top_view
from hexcore._grid import Grid, grid_for, value_range
from hexcore._notation import Cell
from hexcore._position import PHASES, Position
from hexcore._rules import mask_of, members
from hexcore._squares import squares_of

Planes = NDArray[np.float32]


def planes(position: Position, seat: int) -> Planes:
    """Shaped (planes, rows, columns), which the rules alone fix. Seats are counted on from `seat`."""
    rules = position.rules
    grid = grid_for(rules)
    seats = [(seat + offset) % rules.seats for offset in range(rules.seats)]
    tile_sets, numbers = _tile_sets(position, seats), _numbers(position, seats)
    flags = np.zeros((len(tile_sets), grid.rows, grid.columns), np.float32)
    for plane, tiles in zip(flags, tile_sets, strict=True):
        plane.flat[members(tiles)] = 1
    constants = np.broadcast_to(
        np.array(numbers, np.float32)[:, None, None], (len(numbers), grid.rows, grid.columns)
    )
    return np.concatenate([*_maps(position, seats, grid), flags, constants])


def _maps(position: Position, seats: list[int], grid: Grid) -> Iterator[Planes]:
    """The groups of planes that have an entry a cell."""
    rules, layout = position.rules, position.layout
    values, fields, shown = value_range(rules), rules.native.extra_fields, top_view(layout.board)

    def marked(count: int, marks: Iterable[tuple[int, Cell]]) -> Planes:
        group = np.zeros((count, grid.rows, grid.columns), np.float32)
        for plane, cell in marks:
            group[plane, *grid.place(cell)] += 1
        return group

    yield marked(1, ((0, cell) for laid in layout.board for cell in laid.cells))
    if not grid.links:
        corners = (
            (corner * len(values) + values.index(value), laid.cells[0])
            for laid in layout.board
            for corner, value in enumerate(laid.values)
        )
        yield marked(3 * len(values), corners)
        return
    if "board" in rules.options:
        showing = squares_of(rules.options["board"])
    else:
        showing = {cell: top.value for cell, top in shown.items()}
    yield marked(len(values), ((values.index(value), cell) for cell, value in showing.items()))
    whole = [laid.cells for laid in layout.board if len({shown[cell].tile for cell in laid.cells}) == 1]
    yield marked(len(grid.links), {(grid.link(cells), min(cells)) for cells in whole})
    if "owners" in fields:
        yield marked(len(seats), ((seats.index(layout.owners[top.tile]), at) for at, top in shown.items()))
    if "pawns" in fields:
        yield marked(len(seats), ((n, cell) for n, seat in enumerate(seats) for cell in layout.pawns[seat]))
        # Taking uncovers tiles. All on one cell have its value, so there are no more levels than values.
        tiers = (
            (level * len(grid.links) + grid.link(laid.cells), min(laid.cells))
            for laid, level in zip(layout.board, levels(layout.board), strict=True)
        )
        yield marked(len(values) * len(grid.links), tiers)


def _tile_sets(position: Position, seats: list[int]) -> list[int]:
    """The hands that are known, then what is left of each set."""
    rules, holdings = position.rules, position.holdings
    hands = [holdings.hands[seat] or 0 for seat in seats]
    sets = map(rules.set_of, seats[: rules.set_count])
    return hands + [holdings.unseen[number] | mask_of(holdings.yards[number] or ()) for number in sets]


def _numbers(position: Position, seats: list[int]) -> list[int]:
    rules, layout, holdings = position.rules, position.layout, position.holdings
    numbers = [holdings.counts[seat] for seat in seats]
    numbers += [holdings.yard_sizes[rules.set_of(seat)] for seat in seats[: rules.set_count]]
    numbers += [layout.scores[seat] for seat in seats]
    numbers += [seat == layout.to_move for seat in seats]
    if "out" in rules.native.extra_fields:
        numbers += [seat in layout.out for seat in seats]
    if "phase" in rules.native.extra_fields:
        numbers += [phase == layout.phase for phase in PHASES]
    return numbers
