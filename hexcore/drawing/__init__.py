"""Pictures of a position, as SVG and as text. Both draw all that the state lists; a view hides tiles."""

from hexcore._state import State, check_state

__all__ = ["svg", "text"]


def svg(state: State, move: str | None = None, *, hands: bool = True) -> str:
    """An SVG document of the table and, with `hands`, each seat's tiles.

    A legal `move` is marked, with the area or the sums that it scores. An illegal one raises MoveError.
    """
    from hexcore.drawing._svg import sheet_svg

    check_state(state)
    return sheet_svg(state, move, hands)


def text(state: State, move: str | None = None, *, colour: bool = False, ascii_only: bool = False) -> str:
    """The same picture in characters, with ANSI codes if `colour`. It has no final newline."""
    from hexcore.drawing._canvas import Screen
    from hexcore.drawing._text import sheet_text

    check_state(state)
    return sheet_text(state, move, Screen(colour, ascii_only))
