"""The words round a picture."""

from typing import NamedTuple

from hexcore.common import UnknownTilesError, counted, listed
from hexcore.model import Position, Rules, tile_text
from hexcore.pictures._scene import Scene
from hexcore.play import is_over, result_of

_MAX_COMMENT = 300


class Seat(NamedTuple):
    number: int
    hand: list[str] | int
    facts: list[str]
    to_move: bool


def heading(position: Position) -> str:
    rules, layout = position.rules, position.layout
    options = [
        f"custom {name}" if isinstance(value, tuple) else f"{name}={str(value).lower()}"
        for name, value in rules.changed_options().items()
    ]
    title = rules.title + (f" ({', '.join(options)})" if options else "")
    if is_over(position):
        return f"{title}: {outcome(position)}"
    return f"{title}: seat {layout.to_move} to {rules.task(layout)}"


def description(position: Position) -> str:
    """For those who cannot see the picture."""
    return ". ".join(filter(None, [heading(position), position.rules.legend()]))


def tile_description(rules: Rules, values: tuple[int, ...]) -> str:
    digits, words = tile_text(values), rules.tile_words(values)
    return f"Tile {digits}" if words == "-".join(digits) else f"Tile {digits}, {words}"


def outcome(position: Position) -> str:
    """How a finished game ended."""
    try:
        result = result_of(position)
    except UnknownTilesError:
        return "game over; the final scores depend on hands that are not listed"
    assert result is not None
    winners = result.winners
    words = f"seat {winners[0]} wins" if len(winners) == 1 else f"seats {listed(winners)} tie"
    if position.rules.has_points:
        words += "; final scores " + ", ".join(map(str, result.scores))
    return words


def ending_of(position: Position) -> list[str]:
    """Why a finished game is over, and how the hands changed the scores."""
    rules, result = position.rules, result_of(position)
    assert result is not None
    words = [f"The game is over: {rules.ending(position.layout, result.winners)}."]
    for seat, (played, final) in enumerate(zip(position.layout.scores, result.scores, strict=True)):
        if final != played:
            change = f"{'gained' if final > played else 'lost'} {abs(final - played)} {rules.hand_count}"
            words.append(f"Seat {seat} scored {played} in play and {change}, which makes {final}.")
    if rules.counts_hands and len(words) == 1:
        words.append("The hands changed no score.")
    return words


def seats(position: Position) -> list[Seat]:
    layout, playing = position.layout, not is_over(position)
    rows = []
    for seat, hand in enumerate(position.hands()):
        facts = [counted(layout.scores[seat], "point")] if position.rules.has_points else []
        facts += [note.in_picture for note in position.seat_notes(seat) if note.in_picture]
        rows.append(Seat(seat, hand, facts, playing and seat == layout.to_move))
    return rows


def notes(position: Position, comment: str | None) -> list[str]:
    """What lies beside the table, and the file's comment."""
    lines = [note.in_picture for note in position.notes() if note.in_picture]
    comment = " ".join((comment or "").split())
    if len(comment) > _MAX_COMMENT:
        comment = comment[:_MAX_COMMENT] + "..."
    if comment:  # control characters would drive a terminal, and XML forbids them
        lines.append("Comment: " + "".join(mark if mark.isprintable() else "?" for mark in comment))
    return lines


def move_caption(scene: Scene) -> str:
    assert scene.move is not None
    words = str(scene.move)
    if scene.points:
        words += f" scores {scene.points}" if scene.points > 0 else f" costs {-scene.points}"
    if scene.move.kind == "step" and scene.move.cells[1] in scene.pawns:
        words += " captures a pawn"
    return f"{words}: {scene.scoring.words}" if scene.scoring.words else words
