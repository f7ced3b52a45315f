"""Short games for the pictures. No fixed sketch is legal under all rules, so they are found by playing."""

import random
from collections.abc import Iterator

from hexcore.games.hextiles.lessons import opening
from hexcore.model import Action, Layout, Rules, parse_move
from hexcore.native import bridge
from hexcore.native.game import Game

_MOST_MOVES = 6
_TRIES = 30  # for each length


def short_games(rules: Rules, must_score: bool) -> Iterator[tuple[int, list[Action], int]]:
    """The pips of an opening double, legal moves after it, and what the last scores. The shortest first."""
    game, rng = rules.native(rules), random.Random(0)
    doubles = sorted(rules.values, key=lambda pips: pips < 2)  # blanks and ones show little
    for length in range(1, min(_MOST_MOVES + 1, len(rules.tiles))):
        for number in range(_TRIES):
            double = doubles[number % len(doubles)]
            board = [opening(double)]
            while codes := _placements(game, rules, board):
                is_last = len(board) == length
                code = (
                    max(codes, key=lambda each: bridge.points(game, each)) if is_last else rng.choice(codes)
                )
                board.append(parse_move(bridge.text_of(game, code))[0])
                if is_last:
                    if (points := bridge.points(game, code)) or not must_score:
                        yield double, board[1:], points
                    break


def _placements(game: Game, rules: Rules, board: list[Action]) -> list[int]:
    """Of every tile that is not laid."""
    tiles = rules.whole_set - sum(1 << rules.tile_number(laid.values) for laid in board)
    game.load(Layout(tuple(board), (0,) * rules.seats, 0))
    bridge.hold(game, [tiles] * rules.seats, [()])
    return bridge.legal_codes(game)
