"""A position being set up. Its table must be sound at every step; the rest only when play starts."""

import json
from collections.abc import Iterator
from typing import Any

from cli.web._requests import Fields
from cli.web._snapshot import describe_move, describe_rules
from hexcore import Move, PositionError, State, loads
from hexcore._engines import engine_for
from hexcore._geometry import neighbours, top_view
from hexcore._holdings import Holdings
from hexcore._ledger import Ledger
from hexcore._notation import Action, parse_values
from hexcore._position import Layout, Position
from hexcore._reader import layout_of
from hexcore._rules import Rules, rules_for
from hexcore._squares import placements_on
from hexcore._writer import fields_of
from hexcore.drawing._svg import board_svg


def blank(deal: State, seat: int) -> dict[str, Any]:
    """The fields of a game at a real table, before the user has named a tile."""
    counts = deal._position.holdings.counts
    hands: list[object] = [[] if other == seat else count for other, count in enumerate(counts)]
    kept = {name: fields_of(deal)[name] for name in ("game", "options")}
    return kept | {"board": [], "hands": hands, "scores": [0] * deal.players, "to_move": seat}


def describe_draft(request: Fields) -> dict[str, Any]:
    """The table of a draft, what is still wrong with it, and where the tile in hand could lie."""
    draft = request.get("position", dict)
    fields = Fields(draft)
    seats = len(fields.get("hands", list))
    rules = rules_for(fields.get("game", str), fields.get("options", dict, {}), seats)
    layout = layout_of(draft, rules, Ledger(rules))
    has_table = bool(layout.board) or "board" in rules.options
    if has_table:
        _check_tiles(rules, layout)
    laid = top_view(layout.board)  # a pawn on no tile cannot be drawn; `problem` tells of it
    layout = layout._replace(pawns=tuple(tuple(cell for cell in own if cell in laid) for own in layout.pawns))
    places: list[Action] = []
    if "tile" in request:
        values = rules.tiles[rules.tile_number(parse_values(request.get("tile", str)))]
        places = sorted(place for place in set(_places(rules, layout, values)) if _fits(rules, layout, place))
    nothing_held = Holdings.listing((0,) * seats, ((),) * rules.set_count)
    return {
        "rules": describe_rules(rules),
        "board": board_svg(State(Position(rules, layout, nothing_held))) if has_table else None,
        "laid": [describe_move(Move(action)) for action in layout.board],
        "moves": [describe_move(Move(action)) for action in places],
        "problem": _problem(draft),
    }


def _check_tiles(rules: Rules, layout: Layout) -> None:
    """Pawns go down in any order here, so a legal pair stands in for them."""
    in_battle = layout.phase in ("step", "take") and layout.board
    pawns = tuple((cell,) for cell in layout.board[0].cells) if in_battle else ((), ())
    engine_for(rules).check_board(layout._replace(pawns=pawns))


def _places(rules: Rules, layout: Layout, values: tuple[int, ...]) -> Iterator[Action]:
    """Every way to lay a tile on or beside the layout, or at the origin if there is none."""
    if "board" in rules.options:
        yield from (place for place in placements_on(rules.options["board"]) if place.values == values)
    elif not layout.board:
        yield Action("place", values, ((0, 0), (1, 0)) if len(values) == 2 else ((0, 0),))
    else:
        for cell in {near for laid in top_view(layout.board) for near in neighbours(laid)}:
            if len(values) == 3:
                yield from (Action("place", values[n:] + values[:n], (cell,)) for n in range(3))
                continue
            for other in neighbours(cell):
                for cells in ((cell, other), (other, cell)):
                    if values[0] != values[1] or cells[0] < cells[1]:
                        yield Action("place", values, cells)


def _fits(rules: Rules, layout: Layout, place: Action) -> bool:
    try:
        _check_tiles(rules, layout._replace(board=(*layout.board, place)))
    except PositionError:
        return False
    return True


def _problem(draft: dict[str, Any]) -> str | None:
    try:
        loads(json.dumps(draft))
    except PositionError as error:
        return str(error)
    return None
