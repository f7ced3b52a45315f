"""What the page shows of a position that is being set up."""

from typing import Any

from cli.web._requests import Fields, Refusal
from cli.web._snapshot import describe_move, describe_rules
from hexcore import Move, PositionError
from hexcore.formats import Draft
from hexcore.games import rules_for
from hexcore.pictures import board_svg

# For each field of a file: what the screen calls it, and what to do there.
_ON_SCREEN = {
    "board": ("The table", "Remove a tile, or lay another."),
    "hands": ("The hands", "Fill a hand, or change its count of tiles."),
    "scores": ("The score", ""),
    "pawns": ("The pawns", "Check them, the phase and who is to move."),
    "phase": ("The phase", "Check it and the pawns."),
    "out": ("Who is out", "Check the ticks and the hands."),
    "owners": ("The colours", "Remove a tile."),
    "discard": ("The tile set aside", "Choose Set a tile aside."),
}


def describe_draft(request: Fields) -> dict[str, Any]:
    """The table of a draft, what is still wrong with it, and where the tile in hand could lie."""
    typed = request.get("position", dict)
    fields = Fields(typed)
    seats = len(fields.get("hands", list))
    rules = rules_for(fields.get("game", str), fields.get("options", dict, {}), seats)
    lenient = "lenient" in request
    try:
        draft = Draft(rules, typed, lenient)
    except PositionError as error:
        raise Refusal(_in_screen_words(error) if lenient else str(error)) from None
    places = draft.places_for(request.get("tile", str)) if "tile" in request else []
    position, problem = draft.position(), draft.problem()
    return {
        "rules": describe_rules(rules),
        "board": board_svg(position, title=f"{rules.title}, being set up") if position else None,
        "laid": [describe_move(Move(action)) for action in draft.layout.board],
        "moves": [describe_move(Move(action)) for action in places],
        "handsInPlay": not rules.kind_due(draft.layout),
        "problem": problem and str(problem),
        "advice": problem and _in_screen_words(problem),
        "openingScores": draft.opening_scores(),
    }


def _in_screen_words(error: PositionError) -> str:
    if error.field not in _ON_SCREEN:
        return str(error)
    name, cure = _ON_SCREEN[error.field]
    cure = cure or (error.cure and f"{error.cure[0].upper()}{error.cure[1:]}.")
    if error.field == "hands" and error.index is not None:
        name = f"Seat {error.index}'s hand"
    return f"{name}: {error.plain_fault or error.fault}. {cure}".strip()
