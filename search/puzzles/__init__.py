"""The three puzzles at the end of Heptalion's rulebook, and a check of any board.

A board is its text or a list of its rows; None is the published one.
"""

from search.puzzles._boards import Boards, shapes, symbols
from search.puzzles._checking import Report, check
from search.puzzles._packing import Packing, pack

__all__ = ["Boards", "Packing", "Report", "check", "pack", "shapes", "symbols"]
