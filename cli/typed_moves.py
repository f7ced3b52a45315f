"""Moves as a person types them at the prompt or on the page."""

import re

from hexcore import Move, MoveError, State
from hexcore.common import tidy
from hexcore.model import parse_move


def read_move(line: str, view: State) -> Move:
    """A legal move, or a MoveError that says why not. Spaces may stand for `@` and `:`."""
    action, drawn = parse_move(with_marks(line, view), view.position.rules.symbols)
    if drawn:
        raise MoveError("the game draws for you; leave out the +tile")
    view.points(str(action))
    return Move(action)


def read_weighed_move(line: str, view: State) -> Move:
    """One that is only to be weighed, which may have been copied from a record with its `+tile`."""
    return read_move(str(parse_move(with_marks(line, view), view.position.rules.symbols)[0]), view)


def with_marks(line: str, view: State) -> str:
    """With `@` and `:` where spaces stand for them."""
    if "=" in line:
        return line
    move, *drawn = re.split(r"(?<![,\s])\s*\+", line, maxsplit=1)
    return "+".join([_marked(move, view), *drawn])


def _marked(line: str, view: State) -> str:
    words = re.split(r"[\s@:]+", re.sub(r"\s*,\s*", ",", line.strip()))
    if "@" in line and (":" in line or line.count(",") < 2):
        return line
    kind = view.position.rules.kind_due(view.position.layout)
    if kind and "," in tidy(words[0]):  # in these phases, the cells say it all
        words.insert(0, kind)
    head, *rest = words
    cells = rest and all("," in word for word in rest)
    return f"{head}@{':'.join(rest)}" if cells or (rest and tidy(head) == "swap") else line
