"""What happens in a game, one tile's journey at a time, and how much of it each seat sees."""

from typing import NamedTuple

from hexcore.model._rules import Rules

# Where a tile may be. The places below these are the seats' hands.
YARD, TABLE, ASIDE = 4, 5, 6  # a swapped tile lies aside until its replacement is drawn
PLACES = 7


class Event(NamedTuple):
    seat: int
    text: str
    action: int | None  # None for what happens by itself
    tile: int | None = None  # the tile that goes from `source` to `target`
    source: int = YARD
    target: int = YARD
    cover: str | None = None  # what other seats see in place of the text and the tile, if hands are hidden
    lacking: int = 0  # tiles that the seat cannot have held just before, or this would not have happened

    def is_hidden_from(self, viewer: int) -> bool:
        return self.cover is not None and self.seat != viewer


def drawing(rules: Rules, seat: int, tile: int) -> Event:
    return Event(seat, "+" + rules.names[tile], tile, tile, YARD, seat, "+?")


class Transfer(NamedTuple):
    """A tile goes from one place to another."""

    source: int
    target: int
    tile: int | None  # None if it was not seen
    ply: int | None = None  # the entry of a record that says so, if it could be mistaken


class Lack(NamedTuple):
    """At this moment a seat holds none of some tiles."""

    seat: int
    tiles: int
    ply: int | None = None


class Hint(NamedTuple):
    """At this moment a seat is less likely to hold some tiles."""

    seat: int
    costs: tuple[float, ...]  # by tile: holding it divides a deal's weight by e to this power


Clue = Transfer | Lack | Hint
