"""A move in words."""

from hexcore.model import Action, Position, parse_move
from hexcore.play import legal_moves, points_for


def move_in_words(position: Position, move: str) -> str:
    """What a legal move does, as in "draws a tile, as none fits". It tells only what every seat sees.

    Raises MoveError.
    """
    action = parse_move(move, position.rules.symbols)[0]
    if action.kind == "swap":  # whichever tile goes back, it costs the same
        action = Action("swap")
        move = next((each for each in legal_moves(position) if each.startswith("swap")), move)
    return position.rules.guide().deed(position.layout, action, points_for(position, move))
