"""What to tell a user whose Hextwar pawns or battle moves break a rule."""

from collections.abc import Callable

from hexcore.common import PositionError
from hexcore.model import Action, Cell, Layout, cell_text, top_view


def check_pawns(layout: Layout, most: int) -> None:
    laid = top_view(layout.board)
    cells = [cell for own in layout.pawns for cell in own]
    for cell in cells:
        if cell not in laid:
            raise PositionError.at(
                "pawns", f"no tile lies on {cell_text(cell)}", "a pawn stands on a laid cell"
            )
        if cells.count(cell) > 1:
            name, cure = cell_text(cell), "a cell holds one pawn"
            raise PositionError.at("pawns", f"{name} is listed twice", cure, f"{name} is used twice")
    mover, other = (len(layout.pawns[seat]) for seat in (layout.to_move, 1 - layout.to_move))
    if max(mover, other) > most:
        raise PositionError.at("pawns", f"a seat has {most} at most", "remove the others")
    if layout.phase == "tiles" and cells:
        raise PositionError.at(
            "pawns", "there are none while tiles are laid", "remove them, or set the phase"
        )
    if layout.phase == "pawns" and other - mover not in (0, 1):
        raise PositionError.at("pawns", "the seats put them down in turn", "check the pawns and to_move")
    if (layout.phase in ("step", "take") and not other) or (layout.phase == "take" and not mover):
        raise PositionError.at(
            "pawns",
            "once a seat has none, the phase is 'step' with that seat to move",
            "check them and to_move",
        )


def battle_fault(action: Action, layout: Layout, reaches: Callable[[Cell, Cell], bool]) -> str:
    """The rule broken by an illegal move of the kind that the phase calls for."""
    shown = top_view(layout.board)
    own, enemy = layout.pawns[layout.to_move], layout.pawns[1 - layout.to_move]
    for cell in action.cells:
        if cell not in shown:
            return f"no tile lies on {cell_text(cell)}"
    if action.kind == "pawn":
        return f"{cell_text(action.cells[0])} already has a pawn"
    first, second = action.cells
    if action.kind == "take":
        if shown[first].tile != shown[second].tile or first == second:
            covered = any(set(tile.cells) == {first, second} for tile in layout.board)
            return "a tile with another on it cannot be taken" if covered else "those cells are not one tile"
        if {first, second} & {*own, *enemy}:
            return "a tile with a pawn on it cannot be taken"
        return "a tile can be taken only if it has a free edge: a neighbouring cell that is lower"
    if first not in own:
        return f"the mover has no pawn on {cell_text(first)}"
    if second in own:
        return "a step cannot end on the mover's own pawn, nor where it began"
    if reaches(first, second):
        return "a step must leave a tile to take"
    stacked = any(top.height > 1 for top in shown.values())
    if second in enemy:
        heights = ", and keeps the same height" if stacked else ""
        return f"a capture needs a step and then at least one climb to a cell beside the enemy pawn{heights}"
    heights = ", each changing height by 1 at most" if stacked else ""
    return (
        f"a pawn takes one step to a free neighbour, then only climbs to free cells of one pip more{heights}"
    )
