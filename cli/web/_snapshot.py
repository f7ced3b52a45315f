"""All that the page shows of one point in a game."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from cli.web._files import forfeit_in
from cli.web._history import entries_of, fork_of, move_called, tree_of
from cli.web._lines import PROVEN, keys_of
from cli.web._match import Match
from cli.web._mending import drawable_tiles
from cli.web._seating import STRENGTHS
from cli.web._session import Session
from hexcore import Move, MoveError, State
from hexcore.inference import Beliefs
from hexcore.model import Note, Position, Rules, cell_text, tile_text
from hexcore.pictures import board_svg, ending_of
from hexcore.state import steps_of
from hexcore.teaching import move_in_words
from search.coach import Judgement, mistakes_of, summary_of, turns_of, worst_of

# For clients of the release: each flag of its `rules`, and the field that a position then has.
_FLAGS = {"hasPhases": "phase", "seatsGoOut": "out", "setsTileAside": "discard", "ownSets": "owners"}
_MOVES_TOLD = 8  # the last so many are also told in words


def snapshot(session: Session, ply: int) -> dict[str, Any]:
    state, is_match = session.at(ply), isinstance(session, Match)
    rules, layout, holdings = state.position[:3]
    result, whole = session.result(ply), session.whole_position(ply)
    moves = state.legal_moves() if session.controls(state.to_move) else []
    history, keys = list(entries_of(session.record, session)), keys_of(session.record)
    for number in range(max(0, ply - _MOVES_TOLD), ply):
        history[number]["words"] = _in_words(session.at(number).position, history[number])
    beliefs = Beliefs(steps_of(session.record), session.record.position)
    laid = [cell for tile in layout.board for cell in tile.cells]
    return {
        "id": session.id,
        "revision": session.revision,
        "rules": describe_rules(rules),
        "comment": session.record.comment,
        "warnings": [*beliefs.warnings_with(move_called), *filter(None, [session.unsaved])],
        "match": _match(session) if isinstance(session, Match) else None,
        "names": session.names,
        "ply": ply,
        "key": keys[ply],
        "history": history,
        "tree": tree_of(session),
        "onMainLine": session.lines[0] is session.main,
        "mainLine": None if session.lines[0] is session.main else session.lines.index(session.main) - 1,
        "canUndo": session.before_mend is not None,
        "receipt": session.receipt,
        "otherLines": [fork_of(session, line.record) for line in session.lines[1:]],
        "board": table_picture(state),
        "laidCells": [cell_text(cell) for cell in laid if cell not in rules.squares],
        "lastCells": history[ply - 1]["cells"] if ply else [],
        "phase": layout.phase,
        "toMove": state.to_move,
        "seats": [
            {
                "hand": hand,
                "score": (result.scores if result else state.scores)[seat],
                "out": seat in layout.out,
                "pawns": len(layout.pawns[seat]) if rules.kind_due(layout) else None,
                "notes": _on_page(state.position.seat_notes(seat)),
                "mayHold": [] if is_match else rules.names_of(holdings.may_hold(rules, seat)),
            }
            for seat, hand in enumerate(whole.hands() if result else session.hands(state))
        ],
        "boneyards": holdings.yard_sizes,
        "drawable": [] if is_match else drawable_tiles(state.position),
        "discard": rules.write_own_fields(layout).get("discard"),
        "notes": _on_page(state.position.notes()),
        "over": state.is_over(),
        "winners": result and result.winners,
        "ending": ending_of(whole) if result else [],
        "forfeit": forfeit_in(session.record.meta, rules.seats),
        "moves": [describe_move(move, state.points(move)) for move in moves],
        "unsearchable": session.why_unsearchable(ply),
        "searchable": session.searchable_plies(),
        "ownSeat": _own_seat(session),
        "turns": list(_turns(session, keys)),
        "graph": list(_graph(session, keys)),
        "review": _review(session, keys),
    }


def line_picture(state: State, line: list[str]) -> str:
    """The table with the last of some moves marked, as far as they can be played from the mover's view."""
    seen = state.view(state.to_move)
    picture: tuple[State, str | None] = state, None
    laid = {tile_text(tuple(sorted(Move(move).values))) for move in line}
    with suppress(MoveError):
        for move in line:
            seen.points(move)
            picture = seen.copy(), move
            is_named = isinstance(seen.hands[seen.to_move], list) and seen.position.draws_after(
                Move(move).kind
            )
            drawn = sorted(drawable_tiles(seen.position), key=laid.__contains__)[: int(is_named)]
            seen.play("+".join([move, *drawn]))
    return table_picture(*picture)


def table_picture(state: State, move: str | None = None) -> str:
    """The table, with no more empty cells round it than a move can reach."""
    rules, layout = state.position[:2]
    reach = 1 if rules.kind_due(layout) else rules.cells_a_tile
    return board_svg(state.position, move, margin_cells=reach)


def describe_rules(rules: Rules) -> dict[str, Any]:
    looks = {name: value for name, value in rules.changed_options().items() if not isinstance(value, tuple)}
    return {
        "game": rules.game,
        "title": rules.title,
        "options": rules.changed_options(),
        "changedOptions": looks,
        "hasPoints": rules.has_points,
        "symbols": rules.symbols,
        "valueNames": rules.value_names,
        "sets": rules.set_count,
        "passWords": rules.pass_words,
        "fields": rules.own_fields,
        "fieldsToSet": rules.fields_to_set(),
        "choices": rules.own_choices,
        **{flag: field in rules.fields_to_set() for flag, field in _FLAGS.items()},
        "hasBoneyard": rules.spare_field == rules.yard_field,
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


def _on_page(notes: list[Note]) -> list[str]:
    return [note.on_page for note in notes if note.on_page]


def _in_words(before: Position, entry: dict[str, Any]) -> str | None:
    is_move = entry["kind"] != "reveal" and not (entry["text"] == "pass" and before.excused)
    return move_in_words(before, entry["text"]) if is_move else None


def _match(match: Match) -> dict[str, Any]:
    rules, seating = match.record.position.rules, match.seating
    return {
        "seat": _own_seat(match),
        "seats": seating.people,
        "awaited": match.awaited,
        "level": seating.level,
        "strength": list(STRENGTHS)[seating.strength],
        "engine": seating.engine_name(rules.seats),
        "engineToMove": match.engine_view() is not None,
        "canTakeBack": match.last_turn() is not None,
    }


def _own_seat(session: Session) -> int:
    if isinstance(session, Match):
        to_move = session.truth.to_move
        return to_move if to_move in session.people else session.people[0]
    return next((seat for seat, hand in enumerate(session.at(0).hands) if isinstance(hand, list)), 0)


def _turns(session: Session, keys: list[str]) -> Iterator[dict[str, Any]]:
    """For each ply, its mover, and whether two seats see the same, so that one's chance gives the other's."""
    for ply, key in enumerate(keys):
        position = session.at(ply).position
        seat = position.layout.to_move
        is_shared = position.rules.seats == 2 and None not in position.seen_by(seat).holdings.hands
        yield {"key": key, "seat": seat, "shared": is_shared}


def _graph(session: Session, keys: list[str]) -> Iterator[dict[str, Any]]:
    for ply, key in enumerate(keys):
        if (chance := session.findings.chances.get(key)) and session.controls(
            seat := session.at(ply).to_move
        ):
            yield {"ply": ply, "seat": seat, **chance}
    if result := session.result(session.length):
        for seat in filter(session.controls, range(session.record.players)):
            win = (seat in result.winners) / len(result.winners)
            yield {"ply": session.length, "seat": seat, "win": win, "effort": PROVEN}


def _review(session: Session, keys: list[str]) -> dict[str, Any]:
    """Of the line shown, as `hexsolve review` has it, and how many moves are still to be judged."""
    seats = list(filter(session.controls, range(session.record.players)))
    stored = [each for each in map(session.findings.judgements.get, keys) if each and each["seat"] in seats]
    judged = [Judgement(**each) for each in stored]
    return {
        "moves": stored,
        "worst": [move.ply for move in worst_of(judged)],
        "mistakes": [move.ply for move in mistakes_of(judged)],
        "seats": [summary_of(judged, seat) for seat in seats],
        "left": sum(turn.before.to_move in seats for turn in turns_of(session.record)) - len(stored),
    }
