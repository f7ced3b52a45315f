"""How a game is put into words. Each game's folder has a `lessons.py`, which extends `Guide`."""

from collections.abc import Iterable
from typing import NamedTuple

from hexcore.model._layout import Layout
from hexcore.model._notation import Action


class Sketch(NamedTuple):
    """A proposal for a picture: a few moves from a start. It shows the last, and counts if all are legal.

    The caption may hold `{move}`, that move in words, and `{points}` and `{why}`, from its scoring.
    """

    start: Layout
    moves: tuple[Action, ...]
    caption: str


class Passage(NamedTuple):
    heading: str
    text: str
    sketches: Iterable[Sketch] = ()  # the best first


class Guide:
    """A game's own words, for one set of rules."""

    def passages(self) -> list[Passage]:
        """How to play, in the order of reading."""
        raise NotImplementedError

    def deed(self, layout: Layout, move: Action, points: int) -> str:
        """What a legal move does, as in "draws a tile". A swap comes without its tile."""
        raise NotImplementedError


def sentences(*parts: str) -> str:
    """A paragraph of those that are not empty."""
    return " ".join(filter(None, parts))


def hands_in_words(are_open: bool) -> str:
    return "Keep your tiles face up, for all to see." if are_open else "Keep your tiles to yourself."
