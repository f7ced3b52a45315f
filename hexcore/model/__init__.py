"""Games as plain data: the notation, the rules with their options, and positions."""

from hexcore.model._arrays import Channel, Columns, Marks, PlaneGrid
from hexcore.model._deal import Deal
from hexcore.model._events import ASIDE, PLACES, TABLE, YARD, Clue, Event, Hint, Lack, Transfer, drawing
from hexcore.model._geometry import (
    DIRECTIONS,
    cells_beside,
    check_table,
    levels,
    neighbours,
    stack_fault,
    top_view,
)
from hexcore.model._guide import Guide, Passage, Sketch, hands_in_words, sentences
from hexcore.model._holdings import Holdings
from hexcore.model._layout import GAME_FIELDS, Layout
from hexcore.model._masks import mask_of, members
from hexcore.model._notation import (
    BLOCKED_KINDS,
    KINDS,
    Action,
    Cell,
    Move,
    cell_text,
    parse_cell,
    parse_move,
    parse_values,
    split_tiles,
    tile_text,
)
from hexcore.model._position import Position
from hexcore.model._rules import Enter, Note, Options, Rules, Yard, shared_rules
from hexcore.model._scoring import Corner, Scoring, contacts, pips_after

__all__ = [
    "ASIDE",
    "BLOCKED_KINDS",
    "DIRECTIONS",
    "GAME_FIELDS",
    "KINDS",
    "PLACES",
    "TABLE",
    "YARD",
    "Action",
    "Cell",
    "Channel",
    "Clue",
    "Columns",
    "Corner",
    "Deal",
    "Enter",
    "Event",
    "Guide",
    "Hint",
    "Holdings",
    "Lack",
    "Layout",
    "Marks",
    "Move",
    "Note",
    "Options",
    "Passage",
    "PlaneGrid",
    "Position",
    "Rules",
    "Scoring",
    "Sketch",
    "Transfer",
    "Yard",
    "cell_text",
    "cells_beside",
    "check_table",
    "contacts",
    "drawing",
    "hands_in_words",
    "levels",
    "mask_of",
    "members",
    "neighbours",
    "parse_cell",
    "parse_move",
    "parse_values",
    "pips_after",
    "sentences",
    "shared_rules",
    "split_tiles",
    "stack_fault",
    "tile_text",
    "top_view",
]
