"""Pictures of a position, in SVG and in characters. Users reach them through `hexcore.drawing`."""

from hexcore.pictures._canvas import Screen
from hexcore.pictures._captions import ending_of
from hexcore.pictures._pieces import body, symbol
from hexcore.pictures._scene import Tile
from hexcore.pictures._svg import board_svg, sheet_svg, tile_svg
from hexcore.pictures._text import sheet_text, table_text

__all__ = [
    "Screen",
    "Tile",
    "board_svg",
    "body",
    "ending_of",
    "sheet_svg",
    "sheet_text",
    "symbol",
    "table_text",
    "tile_svg",
]
