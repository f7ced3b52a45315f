"""Colours, from Okabe and Ito's set for colour-blind readers. No fact is told by colour alone."""

from typing import NamedTuple


class Paint(NamedTuple):
    fill: str
    ink: str  # legible on the fill


INK, FAINT_INK, WHITE = "#1f2328", "#666d75", "#ffffff"
PAPER, EMPTY, GRID = "#fbfaf7", "#eceff1", "#d5dadf"
MARK, SCORED, AREA = "#007a59", "#f7ee8a", "#b5def7"
YELLOW = "#f0e442"

_BLUE, _ORANGE = Paint("#0072b2", WHITE), Paint("#e69f00", INK)
_GREEN, _PURPLE = Paint("#009e73", WHITE), Paint("#cc79a7", INK)
_SKY, _RED = Paint("#56b4e9", INK), Paint("#d55e00", WHITE)

SEATS = (_BLUE, _ORANGE, _GREEN, _PURPLE)
COLOURS = (_BLUE, _ORANGE, _GREEN, _PURPLE, Paint(YELLOW, INK), _SKY, _RED)  # Hexomino's, by value
SYMBOL_INKS = (_RED.fill, _BLUE.fill, _GREEN.fill, _ORANGE.fill, INK, _PURPLE.fill, _SKY.fill)
LEVELS = tuple(Paint(fill, INK) for fill in ("#fffaeb", "#ead9b0", "#d3b983", "#bb9c60"))  # by height
CIRCLE = Paint("#b9d7ea", INK)
COVER = Paint("#8b96a1", "#dde2e7")  # a laid Heptalion tile, and the back of any tile


def tile_paint(owner: int | None, height: int = 1) -> Paint:
    return LEVELS[min(height, len(LEVELS)) - 1] if owner is None else SEATS[owner]
