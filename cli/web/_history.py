"""The moves of a session, as the page lists them."""

from collections.abc import Iterator
from typing import Any

from cli.web._lines import keys_of
from cli.web._session import Session
from hexcore import Move, State
from hexcore.model import cell_text, parse_move
from hexcore.play import parse_reveal
from hexcore.state import steps_of

Entry = dict[str, Any]


def move_called(ply: int) -> str:
    """The one after a ply, as the list counts them."""
    return f"move {ply + 1}"


def entries_of(record: State, session: Session) -> Iterator[Entry]:
    """A reveal, and a pass for a seat that was put out already, are that seat's and not the mover's."""
    steps, just_out = steps_of(record), list[int]()
    afters = [*(before for before, _ in steps[1:]), record.position]
    for (before, text), after, key in zip(steps, afters, keys_of(record)[1:], strict=False):
        seat, layout, revealed = before.layout.to_move, before.layout, parse_reveal(text)
        if text == "pass" and before.excused:
            seat = (just_out or list(layout.out))[-before.excused]
        else:
            turns = ((seat + step) % before.rules.seats for step in range(before.rules.seats))
            just_out = [
                each for each in turns if each in after.layout.out and each not in layout.out
            ] or just_out
        captured = None if revealed else before.rules.captured(layout, parse_move(text)[0])
        yield {
            "text": _without_tiles(text) if session.hides(seat) and not revealed else text,
            "seat": revealed[0] if revealed else seat,
            "points": after.layout.scores[seat] - layout.scores[seat],
            "key": key,
            "kind": "reveal" if revealed else Move(text).kind,
            "cells": [] if revealed else list(map(cell_text, Move(text).cells)),
            "captured": captured and cell_text(captured),
        }


def tree_of(session: Session) -> list[Entry]:
    """Each move of every line once, main line first, and each after the move that is its `parent`.

    Its `line` is an index of the lines that are not shown, or None if the one shown has the move.
    """
    nodes: dict[str, Entry] = {}
    shown = set(keys_of(session.record))
    for line in sorted(session.lines, key=lambda line: (line is not session.main, line.number)):
        parent = "start"
        for ply, entry in enumerate(entries_of(line.record, session), 1):
            number = None if entry["key"] in shown else session.lines.index(line) - 1
            place = {"ply": ply, "parent": parent, "line": number, "main": line is session.main}
            parent = nodes.setdefault(entry["key"], entry | place)["key"]
    return list(nodes.values())


def fork_of(session: Session, line: State) -> dict[str, Any]:
    """Where another line leaves the one shown."""
    moves = [entry["text"] for entry in entries_of(line, session)]
    pairs = enumerate(zip(session.record.history, line.history, strict=False))
    ply = next((n for n, (shown, other) in pairs if shown != other), len(moves) - 1)
    return {"ply": ply + 1, "text": moves[ply] if moves else "", "length": len(moves)}


def _without_tiles(text: str) -> str:
    """Without those that a move draws or gives back."""
    return "swap" if text.startswith("swap") else text.partition("+")[0]
