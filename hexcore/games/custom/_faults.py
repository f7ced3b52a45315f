"""Which of the chosen rules a move or a board breaks."""

from collections.abc import Mapping, Sequence

from hexcore.common import PositionError
from hexcore.games.custom._recipe import Recipe
from hexcore.games.hextad.sums import audit_corners, corner_fault
from hexcore.model import Action, Cell, Layout, cell_text, neighbours, top_view

NUMBERS = ("none", "one", "two", "three")


def placing_fault(recipe: Recipe, placement: Action, touching: Sequence[Mapping[Cell, int]]) -> str | None:
    """Given the pips of each half's neighbours."""
    matches = 0
    for pips, cell, near in zip(placement.values, placement.cells, touching, strict=True):
        misfits = [other for other in near if not recipe.matches(pips, near[other])]
        must = f"the {pips} on {cell_text(cell)} must {_relation(recipe)}"
        if misfits and recipe.must_match == "all":
            return f"{must} every neighbour, but it touches the {near[misfits[0]]} on {cell_text(misfits[0])}"
        if near and len(misfits) == len(near):
            return f"{must} at least one neighbour"
        matches += len(near) - len(misfits)
    if matches < recipe.least_matches:
        return f"a move needs {NUMBERS[recipe.least_matches]} matches in all, and this has {NUMBERS[matches]}"
    return corner_fault(placement, touching)


def audit_board(recipe: Recipe, layout: Layout) -> None:
    """Raises PositionError for what no order of laying allows, as far as each side and corner shows that."""
    shown = top_view(layout.board)
    for cell, top in shown.items() if recipe.must_match == "all" else ():
        for other in filter(shown.__contains__, neighbours(cell)):
            if shown[other].tile != top.tile and not recipe.matches(top.value, shown[other].value):
                raise PositionError.at(
                    "board",
                    f"the {top.value} on {cell_text(cell)} touches the {shown[other].value} on "
                    f"{cell_text(other)}, but a hexagon must {_relation(recipe)} every neighbour",
                    "check those tiles, or the options match and must_match",
                )
    if recipe.corners == "sums":
        audit_corners(layout, "set the option corners to free")


def _relation(recipe: Recipe) -> str:
    return {"sum": f"add up to {recipe.total} with", "step": "differ by 1 from"}.get(recipe.match, "equal")
