"""Pictures of a position, as SVG and as text. Both draw all that the state lists; a view hides tiles."""

from hexcore.pictures import Screen, sheet_svg, sheet_text
from hexcore.state import State, check_state

__all__ = ["svg", "text"]


def svg(state: State, move: str | None = None, *, hands: bool = True) -> str:
    """An SVG document of the table and, with `hands`, each seat's tiles.

    A legal `move` is marked, with the area or the sums that it scores. An illegal one raises MoveError.
    """
    check_state(state)
    return sheet_svg(state.position, move, hands=hands, comment=state.comment)


def text(state: State, move: str | None = None, *, colour: bool = False, ascii_only: bool = False) -> str:
    """The same picture in characters, with ANSI codes if `colour`. It has no final newline."""
    check_state(state)
    return sheet_text(state.position, move, Screen(colour, ascii_only), comment=state.comment)
