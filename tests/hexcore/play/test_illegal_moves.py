"""An illegal move names the rule that it breaks, and changes nothing."""

import random

import pytest

import hexcore
from hexcore.model import parse_move
from tests.hexcore.positions import SETUPS, completed, deal, fields, load, random_game

HANDS = [["03", "12", "13", "24", "34", "35"], ["66"]]
PAIR = ["33@0,0:1,0", "15@0,1:1,1"]
ROW = ["01@0,0:1,0", "25@2,0:3,0", "46@4,0:5,0"]


def opening(game, board=PAIR[:1], **more):
    return completed(game, board, HANDS, **more)


def battle(phase, pawns, board=ROW, game="hextwar1"):
    return {"game": game, "board": board, "hands": [[], []], "phase": phase, "pawns": pawns}


HEXTUP = opening("hextup", PAIR, owners=[1, 0])
HEXOMINO = completed("hexomino", ["000@0,0", "010@1,0"], [["002", "012", "345"], ["555"]])
BLOCKED = completed("hexomino", ["000@0,0"], [["345"], ["555"]])
HEPTALION = {"game": "heptalion", "board": ["02@5,0:5,1"], "hands": [13, 14]}
STEP = battle("step", [["0,0", "5,0"], ["2,0"]])
TAKE = battle("take", [["0,0"], ["5,0"]])

FAULTS = [
    (opening("hextol"), "66@2,0:3,0", "66 is not in seat 0's hand"),
    (opening("hextol"), "37@2,0:3,0", "37 is not in the set"),
    (opening("hextol"), "345@2,0", "345 is not in the set"),
    (opening("hextol"), "34@2,0:4,0", "2,0 and 4,0 are not neighbours"),
    (opening("hextol"), "34@2,0:2,0", "2,0 and 2,0 are not neighbours"),
    (opening("hextol"), "34@1,0:2,0", "1,0 is taken, and tiles do not stack in Hextol"),
    (opening("hextol"), "34@5,0:6,0", "must touch the layout"),
    (opening("hextol"), "34@9000,0:9001,0", "must touch the layout"),
    (opening("hextol"), "34@99000,0:99001,0", "too far out"),
    (opening("hextol"), "12@2,0:3,0", "must equal all its neighbours, but the 1 on 2,0 touches the 3 on 1,0"),
    (opening("hextol"), "draw", "a seat that can place must"),
    (opening("hextol"), "pass", "a seat that can place must"),
    (opening("hextol"), "pawn@0,0", "Hextol has no pawn move"),
    (opening("hextol"), "34@2,0:3,0+66", "66 is not left to draw"),
    (opening("hextol"), "hello", "is not a move"),
    (opening("hextol"), "", "is not a move"),
    (opening("hextol"), None, "is not a move"),
    (opening("hextol"), "34@2,0", "two values take two cells"),
    (opening("hextol"), "34@a,b:3,0", "is not a cell"),
    (opening("hextol"), "reveal@1=00", "00 is elsewhere"),
    (completed("hextol", PAIR[:1], [["12"], []]), "pass", "must draw while the boneyard has tiles"),
    (opening("hextad"), "12@0,1:0,2", "every corner must be a sum"),
    (opening("hextend"), "34@2,0:3,0", "needs two matches"),
    (opening("hextend"), "12@0,1:0,2", "the 1 on 0,1 must equal at least one neighbour"),
    (opening("hextvi"), "34@2,0:3,0", "needs two matches"),
    (opening("hextvi"), "12@0,1:0,2", "must add up to 6 with at least one neighbour"),
    (HEXTUP, "24@2,-1:3,-1", "the 2 on 2,-1 must equal at least one neighbour"),
    (HEXTUP, "13@2,0:1,0", "two cells of equal height"),
    (HEXTUP, "13@0,0:1,0", "two separate tiles"),
    (HEXTUP, "12@0,1:0,0", "must cover its own pips"),
    (opening("hextwar1"), "13@2,0:3,0", "the 1 on 2,0 must differ by"),
    (opening("hextwar1", PAIR), "13@0,1:0,0", "do not stack in Hextwar I"),
    (opening("hextwar2", PAIR), "12@0,1:0,0", "must cover its own pips"),
    (opening("hextwar1"), "pawn@0,0", "tiles are still being laid"),
    (battle("pawns", [["0,0"], ["1,0"]]), "pawn@1,0", "1,0 already has a pawn"),
    (battle("pawns", [[], []]), "pawn@0,1", "no tile lies on 0,1"),
    (battle("pawns", [[], []]), "pass", "must be a pawn@"),
    (STEP, "take@2,0:3,0", "must be a step@"),
    (STEP, "step@2,0:3,0", "no pawn on 2,0"),
    (STEP, "step@0,0:0,0", "nor where it began"),
    (battle("step", [["0,0"], ["5,0"]]), "step@0,0:3,0", "only climbs to free cells of one pip more"),
    (
        battle("step", [["1,0"], ["2,0"]]),
        "step@1,0:2,0",
        "a capture needs a step and then at least one climb",
    ),
    (battle("step", [["0,0", "1,0"], ["5,0"]]), "step@1,0:2,0", "the game is over"),
    (battle("step", [["1,0", "4,0"], ["0,0"]]), "step@1,0:2,0", "must leave a tile to take"),
    (TAKE, "take@0,0:1,0", "with a pawn on it"),
    (TAKE, "take@1,0:2,0", "not one tile"),
    (TAKE, "take@1,0", "write it like take@0,0:1,0"),
    (TAKE, "take@2,0:3,0+24", "no tile is drawn"),
    (battle("take", [["0,0"], ["5,0"]], [*ROW, "12@1,0:2,0"], "hextwar2"), "take@2,0:3,0", "another on it"),
    (HEXOMINO, "002@0,0", "0,0 is taken"),
    (HEXOMINO, "002@-1,0", "at least two sides, and this touches 1"),
    (HEXOMINO, "345@0,1", "corner"),
    (HEXOMINO, "021@1,-1", "turns but does not flip"),
    (HEXOMINO, "swap@345", "a seat that can place must"),
    (HEXOMINO, "01@0,1:0,2", "01 is not in the set"),
    (BLOCKED, "345@5,5", "at least one side"),
    (BLOCKED, "pass", "must swap while the bag has tiles"),
    (BLOCKED, "swap", "name the tile"),
    (BLOCKED, "swap@555", "555 is not in seat 0's hand"),
    (BLOCKED, "swap@345+345", "345 is not left to draw"),
    (HEPTALION, "12@4,1:5,1", "5,1 is already covered"),
    (HEPTALION, "01@3,2:4,1", "share a side"),
    (HEPTALION, "01@3,1:4,1", "no square at 3,1"),
    (HEPTALION, "15@4,1:4,2", "4,2 shows 4 (dot), not 5 (clover)"),
    (HEPTALION, "02@5,3:6,3", "02 is elsewhere"),
    (HEPTALION, "pass", "too many unseen tiles fit"),
]


@pytest.mark.parametrize(("position", "move", "rule"), FAULTS, ids=[rule for *_, rule in FAULTS])
def test_the_message_names_the_rule(position, move, rule):
    state = load(position)
    moves = state.legal_moves()
    with pytest.raises(hexcore.MoveError) as refusal:
        state.play(move)
    assert rule in str(refusal.value)
    assert (state, state.history, state.legal_moves()) == (load(position), [], moves)


@pytest.mark.parametrize("setup", SETUPS)
def test_every_near_miss_is_refused_with_a_reason(setup):
    """The halves of legal moves of neighbouring positions, mixed, make moves that are nearly legal."""
    rng, recent, refused = random.Random(0), [], 0
    for state in random_game(deal(setup, 6), 6):
        legal = state.legal_moves()
        recent = [*recent[-20:], *rng.sample(legal, min(len(legal), 10))]
        for _ in range(15):
            move = rng.choice(recent).split("@")[0] + "".join(rng.choice(recent).partition("@")[1:])
            try:
                state.points(move)
            except hexcore.MoveError as error:
                assert move not in legal
                assert "None" not in str(error), fields(state)
                refused += 1
            else:
                assert str(parse_move(move)[0]) in legal
    assert refused > 50


def test_there_is_nothing_to_undo_at_the_start():
    with pytest.raises(hexcore.MoveError, match="no move to undo"):
        deal("hextol", 0).undo()
