"""The words round a picture."""

from typing import NamedTuple

from hexcore._engines import engine_at
from hexcore._errors import UnknownTilesError
from hexcore._notation import cell_text
from hexcore._state import State
from hexcore._words import counted, listed
from hexcore.drawing._scene import Scene

_TASKS = {"pawns": "put a pawn", "step": "step", "take": "take a tile"}
_MAX_COMMENT = 300


class Seat(NamedTuple):
    number: int
    hand: list[str] | int
    facts: list[str]
    to_move: bool


def heading(state: State) -> str:
    rules = state._position.rules
    options = [
        "custom board" if name == "board" else f"{name}={str(value).lower()}"
        for name, value in rules.changed_options().items()
    ]
    title = rules.native.title + (f" ({', '.join(options)})" if options else "")
    if state.is_over():
        return f"{title}: {outcome(state)}"
    return f"{title}: seat {state.to_move} to {_TASKS.get(state._position.layout.phase, 'move')}"


def outcome(state: State) -> str:
    """How a finished game ended."""
    try:
        result = state.result()
    except UnknownTilesError:
        return "game over; the final scores depend on hands that are not listed"
    assert result is not None
    winners = result.winners
    words = f"seat {winners[0]} wins" if len(winners) == 1 else f"seats {listed(winners)} tie"
    if engine_at(state._position).has_points:
        words += "; final scores " + ", ".join(map(str, result.scores))
    return words


def seats(state: State) -> list[Seat]:
    position = state._position
    layout, playing = position.layout, not state.is_over()
    rows = []
    for seat, hand in enumerate(state.hands):
        facts = [counted(layout.scores[seat], "point")] if engine_at(position).has_points else []
        if position.rules.set_count > 1:
            facts.append(f"{position.holdings.yard_sizes[seat]} to draw")
        if layout.phase != "tiles":
            pawns = sorted(layout.pawns[seat])
            facts.append("pawns on " + " ".join(map(cell_text, pawns)) if pawns else "no pawns")
        if seat in layout.out:
            facts.append("out")
        rows.append(Seat(seat, hand, facts, playing and seat == layout.to_move))
    return rows


def notes(state: State) -> list[str]:
    """What lies beside the table, and the file's comment."""
    rules, layout, holdings = state._position[:3]
    lines = []
    if layout.discard is not None:
        lines.append(f"Discard: {rules.names[layout.discard]}")
    if "discard" not in rules.native.extra_fields and rules.set_count == 1 and layout.phase == "tiles":
        place = "Bag" if rules.game == "hexomino" else "Boneyard"
        lines.append(f"{place}: {counted(holdings.yard_sizes[0], 'tile')}")
    comment = " ".join((state.comment or "").split())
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
