"""What a seat sees, as planes for a network. docs/research.md lists them."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from hexcore.encoding._grid import Grid, grid_for
from hexcore.model import Marks, Position, mask_of, members, top_view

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
    return np.concatenate([*(_marked(marks, grid) for marks in _maps(position, seats)), flags, constants])


def _marked(marks: Marks, grid: Grid) -> Planes:
    group = np.zeros((marks.planes, grid.rows, grid.columns), np.float32)
    for plane, cell in marks.entries:
        group[plane, *grid.place(cell)] += 1
    return group


def _maps(position: Position, seats: list[int]) -> Iterator[Marks]:
    """The groups of planes that have an entry a cell."""
    rules, layout = position.rules, position.layout
    values, shown = rules.values, top_view(layout.board)
    yield Marks(1, [(0, cell) for laid in layout.board for cell in laid.cells])
    if rules.links:
        showing = rules.squares or {cell: top.value for cell, top in shown.items()}
        yield Marks(len(values), [(values.index(value), cell) for cell, value in showing.items()])
        whole = [laid.cells for laid in layout.board if len({shown[cell].tile for cell in laid.cells}) == 1]
        yield Marks(len(rules.links), {(rules.link(cells), min(cells)) for cells in whole})
    else:
        corners = [
            (corner * len(values) + values.index(value), laid.cells[0])
            for laid in layout.board
            for corner, value in enumerate(laid.values)
        ]
        yield Marks(3 * len(values), corners)
    yield from rules.own_marks(layout, seats)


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
    return numbers + rules.own_numbers(layout, seats)
