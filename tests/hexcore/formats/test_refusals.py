"""A bad file is refused in one line that names the field and the cure."""

import json
import pickle

import pytest

import hexcore
from tests.hexcore.positions import completed, load

OPEN = {"game": "hextol", "board": ["33@0,0:1,0"], "hands": [["03", "15"], 7]}
FULL = completed("hextol", ["33@0,0:1,0"], [["03"], ["15"]])
ROW = ["01@0,0:1,0", "25@2,0:3,0", "46@4,0:5,0"]
BATTLE = {"game": "hextwar2", "board": ROW, "hands": [[], []], "phase": "step", "pawns": [["0,0"], ["5,0"]]}
HEXTUP = {"game": "hextup", "board": ["01@0,0:1,0", "01@3,0:2,0"], "hands": [1, 1], "owners": [0, 1]}
HEXOMINO = {"game": "hexomino", "board": ["000@0,0"], "hands": [5, 5]}
HEPTALION = {"game": "heptalion", "hands": [9, 9, 9], "discard": "66"}


def laid(*more, on=OPEN):
    return on | {"board": [*on["board"], *more]}


REFUSALS = [
    # The text
    ('{"game": "hextol",\n "hands": [7 7]}', "broken JSON at line 2, column 14"),
    ('{"game": "hextol",}', "broken JSON at line 1, column 1"),
    ("{'game': 'hextol'}", "use straight double quotes"),
    ('{"game": "hextol" // mine\n}', "JSON has no comments"),
    ("```json\n{}\n```", "remove the ``` lines"),
    ("{}\n{}", "pick a line with --game N"),
    (" \n", "the file is empty"),
    ("[]", "a position is a JSON object"),
    (b"\x81\xfe\xfd\x90", "this is not text"),
    ('{"scores": [NaN, 0]}', "not a number in JSON"),
    ('{"scores": [1e999, 0]}', "not a number in JSON"),
    ('{"scores": [' + "9" * 5000 + "]}", "is too long"),
    (OPEN | {"comment": "x" * 2**20}, "1 MiB at most"),
    ('{"meta": ' + "[" * 32 + "]" * 32 + "}", "over 32 levels"),
    ("[" * 500_000, "over 32 levels"),
    # Keys
    ('{"game": "hextol", "game": "hextad"}', "the key 'game' is repeated"),
    (OPEN | {"Game": "hextad"}, "the key 'game' is repeated"),
    (OPEN | {"bord": []}, "'bord' is not a field of a position; did you mean 'board'?"),
    (OPEN | {"options": {"poolsise": 3}}, "did you mean 'pool_size'?"),
    (OPEN | {"options": {"strict": True}}, "'strict' is not an option of Hextol"),
    (OPEN | {"format": 2, "novelty": 1}, "format: 2 is newer than this release's 1; upgrade"),
    (OPEN | {"format": 0}, "format: there is no format 0"),
    (OPEN | {"game": None}, "game: it is missing"),
    (OPEN | {"hands": None}, "hands: it is missing"),
    (OPEN | {"game": "hextoll"}, "game: 'hextoll' is not a game; did you mean 'hextol'?"),
    (OPEN | {"phase": "step"}, "phase: Hextol has no such field"),
    (HEXTUP | {"boneyard": ["00"]}, "write boneyards, one a seat"),
    (OPEN | {"comment": 5}, "comment: 5 does not fit here"),
    (OPEN | {"meta": []}, "meta: [] does not fit here"),
    # Options and seats
    (OPEN | {"options": {"pool_size": 0}}, "options: pool_size must be from 1 to 13"),
    (OPEN | {"options": {"pool_size": 14}}, "options: pool_size must be from 1 to 13"),
    (OPEN | {"options": {"max_pips": 10}}, "both from 0 to 9"),
    (OPEN | {"options": {"min_pips": 6}}, "min_pips must be below max_pips"),
    (OPEN | {"options": {"open_hands": "maybe"}}, "options.open_hands: 'maybe' is neither true nor false"),
    (HEXTUP | {"options": {"max_pips": 7}}, "over 56 tiles"),
    (HEXOMINO | {"options": {"side": "letters"}}, "options.side: 'letters' is not a side"),
    (HEXOMINO | {"options": {"min_pips": 2}}, "min_pips must be 0 or 1"),
    (HEPTALION | {"options": {"board": ["017"]}}, "row 1 of the board has '7'"),
    (HEPTALION | {"options": {"board": ["..."]}}, "the board has no squares"),
    (HEPTALION | {"options": {"board": [" 0", "123"]}}, "write a dot where there is no square"),
    (HEPTALION | {"options": {"board": ["0." * 65]}}, "over 128 squares long or wide"),
    (OPEN | {"hands": [7, 7, 7]}, "hands: Hextol has 2 seats, not 3"),
    (HEXOMINO | {"hands": [5] * 5}, "hands: Hexomino has 2 to 4 seats, not 5"),
    (OPEN | {"to_move": 2}, "to_move: there is no seat 2"),
    (OPEN | {"to_move": True}, "to_move: True is not a whole number"),
    (OPEN | {"scores": [1]}, "scores: there are 2 seats"),
    (OPEN | {"scores": [1.5, 0]}, "scores: 1.5 is not a whole number"),
    (OPEN | {"scores": [2**31, 0]}, "scores: 2147483648 is too large; keep each within"),
    (HEXTUP | {"scores": [1, 0]}, "scores: Hextup has no points"),
    # Tiles
    (OPEN | {"hands": [["07"], 7]}, "hands[0]: 07 is not in the set"),
    (OPEN | {"hands": [[3], 7]}, "hands[0]: 3 is not a tile"),
    (OPEN | {"hands": ["03", 7]}, "hands[0]: '03' is not a hand"),
    (OPEN | {"hands": ["03" + " " * 900_000 + "x", 7]}, "hands[0]: 'x' is not a tile"),
    (OPEN | {"hands": [["03"], -1]}, "hands[1]: a hand cannot hold -1 tiles"),
    (OPEN | {"hands": [["33"], 7]}, "hands[0]: 33 is used twice, also in board[0]"),
    (OPEN | {"hands": [["03"], ["30"]]}, "hands[1]: 03 is used twice, also in hands[0]"),
    (
        FULL | {"boneyard": FULL["boneyard"][1:]},
        "boneyard: every tile is to be listed, but these are missing: 00",
    ),
    (OPEN | {"hands": [14, 14]}, "hands: the counts add up to 28, but 27 tiles are unlisted"),
    (FULL | {"hands": [["03"], 2]}, "hands: the counts add up to 2, but 1 "),
    (HEPTALION | {"hands": [9, 9, 8]}, "hands: the counts add up to 26, but 27"),
    (HEPTALION | {"discard": None}, "discard: with 3 seats one tile is set aside"),
    (HEPTALION | {"hands": [14, 14]}, "discard: with 2 seats every tile is dealt"),
    (HEPTALION | {"boneyard": ["00"]}, "boneyard: Heptalion has none"),
    (HEXTUP | {"boneyards": [[]]}, "boneyards: there is one a seat"),
    # The layout
    (OPEN | {"board": []}, "board: it is empty"),
    (OPEN | {"board": "33@0,0:1,0"}, "board: '33@0,0:1,0' is not a list"),
    (laid("draw"), "board[1]: 'draw' is not a laid tile"),
    (laid("34@1,0:2,0"), "board[1]: 34@1,0:2,0: it overlaps 33@0,0:1,0 on 1,0"),
    (laid("34@2,0:3,1"), "board[1]: 34@2,0:3,1: its cells are not neighbours"),
    (laid("34@3,0:4,0"), "board[1]: the layout is in parts"),
    (OPEN | {"board": ["33@10000,0:10001,0"]}, "board[0]: 10001,0 is too far out"),
    (OPEN | {"board": ["33@0,-99999999999:1,-99999999999"]}, "within ±10,000"),
    (HEXOMINO | {"board": ["000@0,-10001"]}, "within ±10,000"),
    (laid("44@2,0:3,0"), "touching hexagons are equal in Hextol"),
    (laid("44@0,1:0,2") | {"game": "hextad"}, "or set the option strict to false"),
    (laid("111@1,0", on=HEXOMINO), "corner"),
    (laid("021@0,1", on=HEXOMINO), "turns but does not flip"),
    (laid("001@0,0", on=HEXOMINO), "it overlaps"),
    (laid("56@5,0:6,0", on=BATTLE), "two cells of equal height"),
    (laid("11@0,0:1,0", on=BATTLE), "two separate tiles"),
    (laid("13@1,0:2,0", on=BATTLE), "cover its own pips"),
    (laid("12@1,0:2,0", on=BATTLE) | {"game": "hextwar1"}, "it overlaps"),
    (laid("66@900,0:901,0", on=BATTLE), "further apart than all the tiles could reach"),
    (HEPTALION | {"board": ["01@0,0:1,0"], "hands": [8, 9, 9]}, "board[0]: the board has no square at 0,0"),
    (HEXTUP | {"owners": [0]}, "owners: the board has 2 tiles"),
    # States that play cannot reach
    (BATTLE | {"phase": "take", "pawns": [["0,0", "2,0"], ["5,0"]]}, "no tile can be taken"),
    (HEXTUP | {"options": {"max_pips": 1, "pool_size": 1}}, "owners: both seats have won"),
    (BATTLE | {"phase": "stop"}, "phase: 'stop' is not a phase; did you mean 'step'?"),
    (BATTLE | {"hands": [["66"], []]}, "hands and boneyard are empty"),
    (BATTLE | {"pawns": [["0,1"], ["5,0"]]}, "pawns: no tile lies on 0,1"),
    (BATTLE | {"pawns": [["0,0"], ["0,0"]]}, "pawns: 0,0 is listed twice"),
    (BATTLE | {"pawns": [["0,0"], []]}, "pawns: once a seat has none"),
    (BATTLE | {"phase": "tiles"}, "pawns: there are none while tiles are laid"),
    (BATTLE | {"phase": "pawns", "pawns": [["0,0"], []]}, "pawns: the seats put them down in turn"),
    (HEXOMINO | {"hands": [0, 5]}, "hands: one is empty"),
    (HEPTALION | {"out": [0, 1, 2]}, "one seat must stay in"),
    (HEPTALION | {"out": [1, 1]}, "out: a seat is listed twice"),
    (HEPTALION | {"out": [1]}, "out: too few unseen tiles fit nowhere"),
    (HEPTALION | {"out": [1], "hands": [13, ["00"], 13]}, "out: seat 1 holds a tile that fits"),
    # Moves
    (FULL | {"moves": ["03@3,0:2,0", "15@4,0:5,0"]}, "moves[1]: 15@4,0:5,0 is illegal"),
    (FULL | {"moves": ["03@2,0:3,0"]}, "moves[0]: 03@2,0:3,0 is illegal: each new hexagon must equal"),
    (OPEN | {"moves": ["03@3,0:2,0"]}, "add the tile drawn"),
    (OPEN | {"moves": [7]}, "moves[0]: 7 is not a move"),
    (OPEN | {"moves": ["reveal@1=00"]}, "moves[0]: reveal: seat 1 holds 7 tiles"),
]


@pytest.mark.parametrize(("bad", "message"), REFUSALS, ids=[message for _, message in REFUSALS])
def test_refusal(bad, message):
    with pytest.raises(hexcore.PositionError) as refusal:
        hexcore.loads(json.dumps(bad) if isinstance(bad, dict) else bad)
    assert message in str(refusal.value)
    assert str(refusal.value).isprintable()
    assert len(str(refusal.value)) < 250


@pytest.mark.parametrize("position", [OPEN, FULL, BATTLE, HEXTUP, HEXOMINO, HEPTALION])
def test_the_positions_that_are_spoiled_above_are_valid(position):
    assert load(position).legal_moves()


def test_the_limits_themselves_are_allowed():
    assert load(OPEN, meta={"deep": json.loads("[" * 30 + "]" * 30)}).meta
    assert hexcore.loads(json.dumps(OPEN).ljust(2**20)) == load(OPEN)
    assert load(OPEN, board=["33@9999,-10000:10000,-10000"]).legal_moves()


def test_the_errors_are_value_errors():
    for error in (hexcore.PositionError, hexcore.MoveError, hexcore.UnknownTilesError):
        assert issubclass(error, ValueError)


@pytest.mark.parametrize(
    ("more", "parts"),
    [
        ({"hands": [["01"], ["01"]]}, ("hands", 1, "01 is used twice, also in hands[0]", "remove one")),
        ({"scores": [0, "a; b"]}, ("scores", None, "'a; b' is not a whole number", "write one, such as 1")),
        ({"board": ["33@x"]}, ("board", 0, "'x' is not a cell", "write two whole numbers, such as 2,-1")),
        (
            {"options": {"pool_size": 0}},
            ("options", None, "pool_size must be from 1 to 13 with a set of 28 tiles", ""),
        ),
    ],
)
def test_an_error_has_its_field_fault_and_cure_even_once_pickled(more, parts):
    with pytest.raises(hexcore.PositionError) as raised:
        load({"game": "hextol", "board": ["33@0,0:1,0"], "hands": [1, 1]} | more)
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.field, error.index, error.fault, error.cure) == parts
    assert error.args == (str(raised.value),)
