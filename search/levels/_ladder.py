"""What each level is called, and the skill that it has in each game."""

import json
from functools import cache
from pathlib import Path

from hexcore.common import quoted, read_integer
from hexcore.model import Rules
from search.settings import headings_for

LEVEL_NAMES = (
    *("Just learning", "Very easy", "Easy", "Fairly easy", "Medium"),
    *("Fairly hard", "Hard", "Very hard", "Expert", "Full strength"),
)
LEVELS = range(1, len(LEVEL_NAMES) + 1)
TOP_LEVEL = LEVELS[-1]
LADDERS_FILE = Path(__file__).with_name("ladders.json")

_UNFITTED = (1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.5, 8.5, 10.0)


def read_level(typed: object) -> int:
    """Raises ValueError."""
    try:
        if (level := read_integer(typed)) in LEVELS:
            return level
    except ValueError:
        pass
    raise ValueError(f"{quoted(typed)} is not a level; use a whole number from 1 to {TOP_LEVEL}")


def ladder_for(rules: Rules) -> tuple[float, ...]:
    """The skills of the levels below the top, as fitted to the nearest rules."""
    fitted = _ladders()
    return next((tuple(fitted[name]) for name in headings_for(rules)[::-1] if name in fitted), _UNFITTED)


@cache
def _ladders() -> dict[str, list[float]]:
    return dict(json.loads(LADDERS_FILE.read_bytes()))
