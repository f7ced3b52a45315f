"""What a seat sees, as planes for a network. docs/research.md lists them."""

import numpy as np
from numpy.typing import NDArray

from hexcore.model import Marks, PlaneGrid, Position, mask_of, members

Planes = NDArray[np.float32]


def planes(position: Position, seat: int) -> Planes:
    """Shaped (planes, rows, columns), which the rules alone fix. Seats are counted on from `seat`."""
    rules = position.rules
    grid = rules.plane_grid
    seats = [(seat + offset) % rules.seats for offset in range(rules.seats)]
    tile_sets, numbers = _tile_sets(position, seats), _numbers(position, seats)
    flags = np.zeros((len(tile_sets), grid.rows, grid.columns), np.float32)
    for plane, tiles in zip(flags, tile_sets, strict=True):
        plane.flat[members(tiles)] = 1
    constants = np.broadcast_to(
        np.array(numbers, np.float32)[:, None, None], (len(numbers), grid.rows, grid.columns)
    )
    heights = Marks(1, [(0, cell) for laid in position.layout.board for cell in laid.cells])
    maps = [heights, *rules.marks(position.layout, seats)]
    return np.concatenate([*(_marked(marks, grid) for marks in maps), flags, constants])


def _marked(marks: Marks, grid: PlaneGrid) -> Planes:
    group = np.zeros((marks.planes, grid.rows, grid.columns), np.float32)
    for plane, cell in marks.entries:
        group[plane, *grid.place(cell)] += 1
    return group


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
