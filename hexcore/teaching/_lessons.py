"""How to play a game, with examples that are played out under its rules."""

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from hexcore.common import InputError, counted
from hexcore.formats import loads
from hexcore.model import Layout, Rules, Scoring, Sketch
from hexcore.play import deal
from hexcore.state import State
from hexcore.teaching._moves import move_in_words


class Example(NamedTuple):
    """A position, whose hands are mere counts, and a legal move to mark in it."""

    state: State
    move: str | None
    caption: str


class Lesson(NamedTuple):
    heading: str
    text: str
    example: Example | None = None


def how_to_play(rules: Rules) -> list[Lesson]:
    """For these very options and seats. A lesson has no example where they allow none."""
    return [
        Lesson(heading, text, _first_legal(rules, sketches))
        for heading, text, sketches in rules.guide().passages()
    ]


def _first_legal(rules: Rules, sketches: Iterable[Sketch]) -> Example | None:
    for sketch in sketches:
        with suppress(InputError):
            return _played_out(rules, sketch)
    return None


def _played_out(rules: Rules, sketch: Sketch) -> Example:
    *earlier, shown = sketch.moves
    state, move = _state_at(rules, sketch.start), str(shown)
    for each in earlier:
        state.play(str(each))
    points, position = state.points(move), state.position
    scoring = rules.scoring(position.layout, shown, points) if shown.kind == "place" else Scoring()
    caption = sketch.caption.format(
        move=move_in_words(position, move), points=counted(points, "point"), why=scoring.words
    )
    return Example(State(position), move, caption)


def _state_at(rules: Rules, layout: Layout) -> State:
    """Read as a file is, so that it is checked as one. A hand that is a count can play any unseen tile."""
    hands = (0,) * rules.seats if rules.kind_due(layout) else deal(rules, 0).holdings.counts
    fields = {
        "game": rules.game,
        "options": rules.options,
        "board": list(map(str, layout.board)),
        "hands": hands,
        "scores": layout.scores,
        "to_move": layout.to_move,
    }
    return loads(json.dumps(fields | rules.write_own_fields(layout)))
