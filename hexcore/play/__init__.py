"""From one position to the next, by a deal, a move or a reveal. Tiles may be unknown."""

from hexcore.play._dealing import deal, read_head_start, sample, with_head_start
from hexcore.play._ending import Result, is_over, result_of
from hexcore.play._moves import advance, legal_moves, points_for, settled
from hexcore.play._reveal import parse_reveal, reveal

__all__ = [
    "Result",
    "advance",
    "deal",
    "is_over",
    "legal_moves",
    "parse_reveal",
    "points_for",
    "read_head_start",
    "result_of",
    "reveal",
    "sample",
    "settled",
    "with_head_start",
]
