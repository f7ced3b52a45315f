"""The whole picture in characters: heading, table, key and hands."""

import textwrap
from collections.abc import Sequence

from hexcore.common import counted
from hexcore.model import Position
from hexcore.pictures import _captions as captions
from hexcore.pictures import palette
from hexcore.pictures._canvas import BOLD, DIM, PLAIN, Screen, Style
from hexcore.pictures._hex_text import BRACKETS, COMPACT, MARKED, ROOMY, HexCanvas
from hexcore.pictures._scene import Scene
from hexcore.pictures._square_text import SquareCanvas

_CAPTION_LINES = 9  # about what stands above and below the table
_TEXT_WIDTH = 100


def sheet_text(
    position: Position,
    move: str | None,
    screen: Screen,
    *,
    comment: str | None = None,
    recent: Sequence[str] = (),
    you: int | None = None,
) -> str:
    """`recent` moves are outlined, and the seat `you` is named as the reader's."""
    scene = Scene(position, move, recent)
    lines = [*_paragraph(captions.heading(position), BOLD, screen), "", *_table_lines(scene, screen)]
    for seat in captions.seats(position):
        lines += _seat_lines(seat, seat.number == you, screen)
    for note in captions.notes(position, comment):
        lines += _paragraph(note, PLAIN, screen)
    if scene.move:
        lines += _paragraph(captions.move_caption(scene), MARKED, screen)
    return "\n".join(lines)


def table_text(position: Position, move: str | None, screen: Screen) -> str:
    """The table alone, with its key."""
    return "\n".join(_table_lines(Scene(position, move), screen))


def _table_lines(scene: Scene, screen: Screen) -> list[str]:
    canvas = _canvas(scene, screen)
    return [
        *canvas.lines(screen),
        "",
        *_paragraph("Key: " + "; ".join([canvas.key, *_key(scene)]), DIM, screen),
    ]


def _canvas(scene: Scene, screen: Screen) -> HexCanvas | SquareCanvas:
    if scene.squares:
        return SquareCanvas(scene, screen.ascii_only)
    roomy = HexCanvas(scene, ROOMY, screen.ascii_only)
    if roomy.fits(screen.columns, screen.lines and screen.lines - _CAPTION_LINES):
        return roomy
    return HexCanvas(scene, COMPACT, screen.ascii_only)


def _key(scene: Scene) -> list[str]:
    piece = "pawn" if scene.pawns else "tile"
    entries = {
        ", ".join(f"{' '.join(pair)} seat {seat}'s {piece}" for seat, pair in enumerate(BRACKETS)): (
            scene.pawns or any(tile.owner is not None for tile in scene.tiles)
        ),
        "a stack's height is above its pips": any(tile.height > 1 for tile in scene.tiles),
        "# the move" if scene.move else "# just played": scene.marked,
        "~ the area": scene.scoring.area,
        "= a match": scene.scoring.sides,
        "+ pips that score": scene.scoring.counted,
    }
    return [words for words, shown in entries.items() if shown]


def _seat_lines(seat: captions.Seat, yours: bool, screen: Screen) -> list[str]:
    name = f"Seat {seat.number}"
    words = ", ".join([name + " (you)" * yours, *seat.facts])
    if isinstance(seat.hand, int):
        words += ": " + counted(seat.hand, "hidden tile")
    elif seat.hand:
        words += ": " + " ".join(seat.hand)
    lines = _paragraph(("> " if seat.to_move else "  ") + words, PLAIN, screen)
    return [lines[0].replace(name, Style(*palette.SEATS[seat.number]).on(name, screen), 1), *lines[1:]]


def _paragraph(words: str, style: Style, screen: Screen) -> list[str]:
    if screen.ascii_only:
        words = words.encode("ascii", "replace").decode()
    width = max(screen.columns or _TEXT_WIDTH, 20)
    rows = textwrap.wrap(words, width, subsequent_indent="    ", break_on_hyphens=False)
    return [style.on(row, screen) for row in rows]
