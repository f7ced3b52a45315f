"""What the page shows of a position that is being set up."""

from typing import Any

from cli.web._requests import Fields
from cli.web._snapshot import describe_move, describe_rules
from hexcore import Move
from hexcore.formats import Draft
from hexcore.games import rules_for
from hexcore.pictures import board_svg


def describe_draft(request: Fields) -> dict[str, Any]:
    """The table of a draft, what is still wrong with it, and where the tile in hand could lie."""
    typed = request.get("position", dict)
    fields = Fields(typed)
    seats = len(fields.get("hands", list))
    rules = rules_for(fields.get("game", str), fields.get("options", dict, {}), seats)
    draft = Draft(rules, typed)
    places = draft.places_for(request.get("tile", str)) if "tile" in request else []
    position = draft.position()
    return {
        "rules": describe_rules(rules),
        "board": board_svg(position) if position else None,
        "laid": [describe_move(Move(action)) for action in draft.layout.board],
        "moves": [describe_move(Move(action)) for action in places],
        "problem": draft.problem(),
    }
