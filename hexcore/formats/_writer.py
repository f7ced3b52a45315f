"""Writes a position file."""

import json
from typing import Any

from hexcore.formats._reader import FORMAT
from hexcore.model import Position
from hexcore.play import parse_reveal
from hexcore.state import State, check_state


def dumps(state: State, record: bool = False, *, one_line: bool = False) -> str:
    """The position as it now stands, or with `record`, the start and the moves since."""
    check_state(state)
    fields = fields_of(state, record)
    if one_line:
        return json.dumps(fields, allow_nan=False, separators=(",", ":"))
    lines = [f'  "{name}": {json.dumps(value, allow_nan=False)}' for name, value in fields.items()]
    return "{\n" + ",\n".join(lines) + "\n}"


def fields_of(state: State, record: bool = False) -> dict[str, Any]:
    start = (state.at(0) if record else state).position
    fields = _position_fields(start)
    if record:
        fields["moves"] = _without_excused(state.history, start.excused)
    if state.comment is not None:
        fields["comment"] = state.comment
    if state.meta is not None:
        fields["meta"] = state.meta
    return fields


def _without_excused(moves: list[str], excused: int) -> list[str]:
    """A file cannot say who went out just before its start, so it drops the passes ignored for them."""
    kept = []
    for move in moves:
        if move == "pass" and excused:
            excused -= 1
        else:
            kept.append(move)
            excused = excused if parse_reveal(move) else 0
    return kept


def _position_fields(position: Position) -> dict[str, Any]:
    rules, layout = position.rules, position.layout
    options = rules.changed_options()
    fields: dict[str, Any] = {
        "format": FORMAT,
        "game": rules.game,
        "options": {
            name: list(value) if isinstance(value, tuple) else value for name, value in options.items()
        },
        "board": list(map(str, layout.board)),
        "hands": position.hands(),
    }
    yards = [None if order is None else [rules.names[t] for t in order] for order in position.holdings.yards]
    fields |= rules.write_yards(yards) | {"scores": list(layout.scores), "to_move": layout.to_move}
    return fields | rules.write_own_fields(layout)
