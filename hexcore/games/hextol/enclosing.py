"""The areas that a placement scores, for pictures and words."""

from hexcore.model import Action, Cell, Layout, Scoring, neighbours, pips_after


def areas_scored(layout: Layout, placement: Action) -> Scoring:
    pips = pips_after(layout, placement)
    areas: list[set[Cell]] = []
    for start in (cell for new in placement.cells for cell in neighbours(new) if cell not in pips):
        if not any(start in area for area in areas) and (area := _enclosed(start, pips)):
            areas.append(area)
    rims = [{cell for inside in area for cell in neighbours(inside) if cell in pips} for area in areas]
    sums = ["+".join(map(str, sorted((pips[cell] for cell in rim), reverse=True))) for rim in rims]
    words = ", and ".join(f"{terms} round an area" for terms in sums)
    return Scoring(words, frozenset().union(*areas), frozenset().union(*rims))


def _enclosed(start: Cell, pips: dict[Cell, int]) -> set[Cell]:
    """The empty cells connected to `start`, or none if they lead to the open table."""
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*pips, strict=True))
    area, frontier = set(), [start]
    while frontier:
        cell = frontier.pop()
        if cell[0] not in columns or cell[1] not in rows:
            return set()
        if cell not in pips and cell not in area:
            area.add(cell)
            frontier += neighbours(cell)
    return area
