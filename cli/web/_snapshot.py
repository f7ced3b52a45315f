"""All that the page shows of one point in a game."""

import json
from collections.abc import Iterator
from itertools import pairwise
from typing import Any
from urllib.parse import urlencode

from cli.web._match import Match
from cli.web._searches import STRENGTHS
from cli.web._session import Session
from hexcore import Move, State
from hexcore.model import Rules, cell_text, tile_text
from hexcore.pictures import board_svg


def snapshot(session: Session, ply: int) -> dict[str, Any]:
    state = session.at(ply)
    rules, layout, holdings = state.position[:3]
    result = session.result(ply)
    moves = state.legal_moves() if session.controls(state.to_move) else []
    last = session.record.history[ply - 1] if ply else "pass"
    return {
        "id": session.id,
        "rules": describe_rules(rules),
        "comment": session.record.comment,
        "warnings": session.record.warnings(),
        "match": _match(session) if isinstance(session, Match) else None,
        "ply": ply,
        "history": list(_history(session)),
        "otherLines": [_fork(session.record, line) for line in session.other_lines],
        "board": table_picture(state),
        "lastCells": [] if last.startswith("reveal") else list(map(cell_text, Move(last).cells)),
        "phase": layout.phase,
        "toMove": state.to_move,
        "seats": [
            {
                "hand": hand,
                "score": (result.scores if result else state.scores)[seat],
                "out": seat in layout.out,
                "pawns": len(layout.pawns[seat]) if layout.phase != "tiles" else None,
                "mayHold": []
                if isinstance(session, Match)
                else rules.names_of(holdings.may_hold(rules, seat)),
            }
            for seat, hand in enumerate(session.hands(state))
        ],
        "boneyards": holdings.yard_sizes,
        "discard": None if layout.discard is None else rules.names[layout.discard],
        "over": state.is_over(),
        "winners": result and result.winners,
        "moves": [describe_move(move, state.points(move)) for move in moves],
        "unsearchable": session.why_unsearchable(ply),
        "searchable": session.searchable_plies(),
        "graph": list(_graph(session)),
    }


def table_picture(state: State, move: str | None = None) -> str:
    """The table, with no more empty cells round it than a move can reach."""
    rules, layout = state.position[:2]
    reach = 2 if layout.phase == "tiles" and rules.links else 1
    return board_svg(state.position, move, margin_cells=reach)


def describe_rules(rules: Rules) -> dict[str, Any]:
    looks = {name: value for name, value in rules.changed_options().items() if not isinstance(value, tuple)}
    return {
        "game": rules.game,
        "title": rules.title,
        "changedOptions": looks,
        "hasPoints": rules.has_points,
        "hasBoneyard": rules.yard_name is not None,
        "hasPhases": bool(rules.phases),
        "seatsGoOut": rules.seats_go_out,
        "setsTileAside": rules.sets_a_tile_aside,
        "symbols": rules.symbols,
        "fields": rules.own_fields,
        "ownSets": rules.set_count > 1,
        "tiles": rules.names,
        "tileUrl": "tile.svg?" + urlencode({"game": rules.game, "options": json.dumps(looks)}),
    }


def describe_move(move: Move, points: int = 0) -> dict[str, Any]:
    return {
        "text": move,
        "kind": move.kind,
        "tile": tile_text(tuple(sorted(move.values))),
        "values": tile_text(move.values),
        "cells": list(map(cell_text, move.cells)),
        "points": points,
    }


def drawable_tiles(state: State) -> list[str]:
    """What the mover may have drawn from a boneyard that is not listed."""
    rules = state.position.rules
    return rules.names_of(state.position.holdings.unseen[rules.set_of(state.to_move)])


def _match(match: Match) -> dict[str, Any]:
    return {
        "seat": match.seat,
        "strength": STRENGTHS[match.strength].name,
        "engineToMove": match.engine_view() is not None,
        "canTakeBack": match.last_turn() is not None,
    }


def _history(session: Session) -> Iterator[dict[str, Any]]:
    states = pairwise(map(session.at, range(session.length + 1)))
    for text, (before, after) in zip(session.record.history, states, strict=True):
        seat = before.to_move
        yield {"text": text, "seat": seat, "points": after.scores[seat] - before.scores[seat]}


def _fork(record: State, line: State) -> dict[str, Any]:
    """Where another line leaves the one shown."""
    moves = line.history
    pairs = enumerate(zip(record.history, moves, strict=False))
    ply = next((n for n, (shown, other) in pairs if shown != other), len(moves) - 1)
    return {"ply": ply + 1, "text": moves[ply], "length": len(moves)}


def _graph(session: Session) -> Iterator[dict[str, Any]]:
    for ply in range(session.length + 1):
        state = session.at(ply)
        if state.position in session.wins:
            yield {"ply": ply, "seat": state.to_move, "win": session.wins[state.position]}
    if result := session.result(session.length):
        for seat in filter(session.controls, range(session.record.players)):
            yield {"ply": session.length, "seat": seat, "win": (seat in result.winners) / len(result.winners)}
