"""What the page shows of a position that is being set up."""

import re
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
        raise Refusal(_in_screen_words(str(error)) if lenient else str(error)) from None
    places = draft.places_for(request.get("tile", str)) if "tile" in request else []
    position, problem = draft.position(), draft.problem()
    return {
        "rules": describe_rules(rules),
        "board": board_svg(position, title=f"{rules.title}, being set up") if position else None,
        "laid": [describe_move(Move(action)) for action in draft.layout.board],
        "moves": [describe_move(Move(action)) for action in places],
        "problem": problem,
        "advice": problem and _in_screen_words(problem),
        "openingScores": draft.opening_scores(),
    }


def _in_screen_words(problem: str) -> str:
    match = re.fullmatch(r"(\w+)(?:\[(\d+)\])?: (.*?)(?:; [^;]*)?", problem)
    if not match or match[1] not in _ON_SCREEN:
        return problem
    name, cure = _ON_SCREEN[match[1]]
    name = f"Seat {match[2]}'s hand" if match[1] == "hands" and match[2] else name
    fault = re.sub(
        r"in hands\[(\d)\]", r"in seat \1's hand", re.sub(r"in board\[\d+\]", "on the table", match[3])
    )
    fault = (
        fault.replace("unlisted", "unseen")
        .replace("is to be listed", "must be somewhere")
        .replace("listed", "used")
    )
    return f"{name}: {fault}. {cure}".strip()
