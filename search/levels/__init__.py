"""Ten levels of opponent, from one for a small child to the full engine."""

from search.levels._ladder import LADDERS_FILE, LEVEL_NAMES, LEVELS, TOP_LEVEL, ladder_for, read_level
from search.levels._opponent import Opponent, choose
from search.levels._skill import FIRST_TO_TAKE_WINS, MOST_SKILL, Person

__all__ = [
    "FIRST_TO_TAKE_WINS",
    "LADDERS_FILE",
    "LEVELS",
    "LEVEL_NAMES",
    "MOST_SKILL",
    "TOP_LEVEL",
    "Opponent",
    "Person",
    "choose",
    "ladder_for",
    "read_level",
]
