"""Which seats people have in a game at the screen, and the level of the engine in the rest."""

from typing import Any, NamedTuple

from cli.web._requests import Fields, Refusal
from hexcore.common import quoted
from search.levels import LEVEL_NAMES, read_level

FIRST_LEVEL = 2  # for someone who has not chosen
STRENGTHS = {"Beginner": 1, "Casual": 4, "Quick": 8, "Strong": 9, "Strongest": 10}  # the release's, as levels


class Seating(NamedTuple):
    people: tuple[int, ...]
    level: int

    @property
    def strength(self) -> int:
        """The number of the highest that this level reaches."""
        return sum(level <= self.level for level in STRENGTHS.values()) - 1

    def engine_name(self, seats: int) -> str | None:
        return f"level {self.level}, {LEVEL_NAMES[self.level - 1]}" if len(self.people) < seats else None

    def as_json(self) -> dict[str, Any]:
        return {"seat": self.people[0], "strength": self.strength, "seats": self.people, "level": self.level}


def asks_for_match(fields: Fields) -> bool:
    return any(name in fields for name in ("level", "strength", "seats"))


def seating_asked(fields: Fields, seats: int, usual_seat: int = 0) -> Seating:
    for pair in ("level", "strength"), ("seats", "seat"):
        if all(name in fields for name in pair):
            raise Refusal(f"{' and '.join(pair)} say the same thing; give only one")
    return seating_in(fields, seats, usual_seat)


def seating_in(fields: Fields, seats: int, usual_seat: int = 0) -> Seating:
    """As `as_json` writes it, or as the release did, with only `seat` and `strength`. Raises Refusal."""
    listed = fields.get("seats", list) if "seats" in fields else [fields.number("seat", usual_seat, seats)]
    people = {Fields({"seats": seat}).number("seats", below=seats) for seat in listed}
    if not 0 < len(people) == len(listed):
        raise Refusal(f"seats: {quoted(listed)} must name each person's seat once")
    level = FIRST_LEVEL
    if "strength" in fields:
        level = list(STRENGTHS.values())[fields.number("strength", below=len(STRENGTHS))]
    try:
        return Seating(tuple(sorted(people)), read_level(fields.number("level", level)))
    except ValueError as error:
        raise Refusal(f"level: {error}") from None
