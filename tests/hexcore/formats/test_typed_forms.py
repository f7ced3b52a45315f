"""A file as people type it reads as the clean one, and output has one form."""

import json
import re

import numpy as np
import pytest

import hexcore
from tests.hexcore.positions import completed, deal, fields, load, played

CLEAN = {
    "format": 1,
    "game": "hextad",
    "options": {"strict": True},
    "board": ["56@1,-1:1,0", "14@1,-2:0,-1"],
    "hands": [["03", "15", "22", "24", "36", "45", "66"], 7],
    "scores": [12, 0],
    "to_move": 0,
}
TEXT = json.dumps(CLEAN, indent=2)


def with_hand(*tiles):
    return {"hands": [[*tiles, *CLEAN["hands"][0][len(tiles) :]], 7]}


@pytest.mark.parametrize(
    "data",
    [
        "\ufeff" + TEXT,
        TEXT.replace("\n", "\r\n"),
        TEXT.upper().replace("TRUE", "true"),
        TEXT.replace("to_move", "To Move"),
        *(TEXT.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        json.dumps(CLEAN | {"comment": "Découvertes"}, ensure_ascii=False).encode("cp1252"),
    ],
    ids=range(10),
)
def test_encodings_and_letter_case(data):
    assert hexcore.loads(data) == load(CLEAN)


@pytest.mark.parametrize(
    "typed",
    [
        {"game": " HexTad "},
        {"board": [" 56 @ 1, -1 : 1, 0 ", "14@(1,-2):(0,-1)"]},
        {"board": ["65@1,0:1,-1", "4-1@0,\u22121:+1,\u20132"]},
        with_hand("30", "5-1", [2, 2], [4, 2], "6|3", 45),
        with_hand("15", "03"),
        {"hands": ["03, 15 22 2-4;36 4 - 5 66", "7"]},
        {"hands": [CLEAN["hands"][0], 7.0]},
        {"scores": ["12", 0.0], "to_move": "0", "format": "1"},
        {"scores": [12.0, "0"]},
        {"options": {"STRICT": "yes", "pool size": "7", "max_pips": None}},
        dict.fromkeys(["format", "options", "to_move", "boneyard", "moves", "comment", "meta", "pawns"]),
    ],
    ids=str,
)
def test_typed_fields(typed):
    assert hexcore.dumps(load(CLEAN | typed)) == hexcore.dumps(load(CLEAN))


@pytest.mark.parametrize(
    ("typed", "game"),
    [("Hextwar II", "hextwar2"), ("hextwar-1", "hextwar1"), ("Hextwar I", "hextwar1"), ("HexTVI", "hextvi")],
)
def test_names_of_games(typed, game):
    assert hexcore.new_game(typed).game == game


@pytest.mark.parametrize("side", ["colors", "Colours", "COLOR"])
def test_spellings_of_colours(side):
    assert hexcore.new_game("hexomino", side=side).options["side"] == "colours"


def test_heptalion_symbols_by_name():
    clean = {"game": "heptalion", "board": ["46@3,4:4,4"], "hands": [["01", "25"], 12, 12], "discard": "33"}
    typed = {"board": ["Dot-Plus@3,4:4,4"], "hands": [["circle cross", ["clover", "diamond"]], 12, 12]}
    state = load(clean | typed, discard="square-square")
    assert state == load(clean)
    state.play("diamond-clover@6,3:7,3")
    assert state.history == ["25@6,3:7,3"]


@pytest.mark.parametrize(
    "board",
    [
        ".01\r\n234\r\n\r\n",
        ["  . 0 1", "  2 3 4"],
        [" .01", "234 "],
        "\t0\t1\n2\t3\t4\n",
        ",0,1,\r\n2,3,4,\r\n,,,\r\n",
        ";;\n;0;1\n2;3;4",
        ["\t.01", "\t234"],
    ],
)
def test_a_heptalion_board_as_typed(board):
    assert hexcore.new_game("heptalion", board=board).options["board"] == (".01", "234")


def test_moves_and_pawns_as_typed():
    battle = {"game": "hextwar1", "board": ["01@0,0:1,0", "25@2,0:3,0", "46@4,0:5,0"], "hands": [0, 0]}
    state = load(
        battle, phase=" Step", pawns=[[[0, 0]], ["(5, 0)"]], moves=["STEP @ 0,0 : 1,0", "Take@3,0:2,0"]
    )
    assert state.history == ["step@0,0:1,0", "take@2,0:3,0"]


def test_a_double_is_written_with_its_cells_in_rising_order():
    assert fields(load(game="hextol", board=["33@1,-1:0,0"], hands=[7, 7]))["board"] == ["33@0,0:1,-1"]


def test_the_defaults():
    least = load(game="hextol", board=["33@0,0:1,0"], hands=[7, 7])
    assert fields(least) == {
        "format": 1,
        "game": "hextol",
        "options": {},
        "board": ["33@0,0:1,0"],
        "hands": [7, 7],
        "scores": [0, 0],
        "to_move": 0,
    }
    assert least.options == {"open_hands": False, "pool_size": 7, "min_pips": 0, "max_pips": 6}
    assert hexcore.new_game("heptalion").options["open_hands"] is True


def test_output_has_only_changed_options_and_no_moves():
    state = played("hextad-loose", 0, 3)
    assert fields(state)["options"] == {"strict": False, "max_pips": 4, "pool_size": 3}
    assert "moves" not in fields(load(fields(state, record=True)))


def test_a_record_is_the_start_and_the_moves_with_their_draws():
    record = fields(played("hextol", 0, 3), record=True)
    assert [move[-2:] for move in record.pop("moves")] == record["boneyard"][:3]
    assert record == fields(deal("hextol", 0))


def test_comment_and_meta_are_kept_and_never_interpreted():
    notes = {"comment": 'Zoë\'s "best"\n[[[', "meta": {"GAME": [1, None, {"format": 9}], "game": 2.5}}
    state = load(CLEAN, **notes)
    state.play(state.legal_moves()[0] + "+00")
    for record in (False, True):
        assert fields(state.copy(), record).items() >= notes.items()


def test_a_draw_may_be_any_tile_left_whatever_the_order():
    state = load(completed("hextol", ["33@0,0:1,0"], [["12"], ["13"]]))
    state.play("draw+ 6-5")
    assert (state.hands[0], state.history) == (["12", "56"], ["draw+56"])
    assert not any(re.search(r"\+", move) for move in state.legal_moves())


def test_a_file_is_advanced_past_the_end_of_a_phase():
    small = {"game": "hextwar1", "options": {"max_pips": 1, "pool_size": 1}}
    state = load(small, board=["00@0,0:1,0", "01@3,0:2,0", "11@4,0:5,0"], hands=[[], []], to_move=1)
    assert (fields(state)["phase"], state.to_move) == ("pawns", 1)
    full = load(small, board=["00@0,0:1,0"], hands=[[], []], phase="pawns", pawns=[["0,0"], ["1,0"]])
    assert fields(full)["phase"] == "step"


def test_a_file_is_advanced_past_a_seat_going_out():
    position = {"game": "heptalion", "options": {"board": ["0123"]}, "discard": "66"}
    state = load(position, hands=[["55"], ["01"], 25])
    assert (fields(state)["out"], state.to_move) == ([0], 1)
    assert load(position, hands=[["55"], ["01"], 25], out=[0]) == state


def test_the_discard_is_needed_only_beside_count_hands():
    position = fields(deal("heptalion-3", 0))
    assert load(position, discard=None) == deal("heptalion-3", 0)


def test_a_deal_depends_on_the_seed_alone():
    for game in hexcore.GAMES:
        deals = [hexcore.new_game(game, seed=seed) for seed in (1, 1, 2, -1, 2**70)]
        assert deals[0] == deals[1]
        assert len(set(deals)) == 4


def test_numpy_truth_values():
    assert hexcore.new_game("hextad", seed=1, strict=np.False_) == hexcore.new_game(
        "hextad", seed=1, strict=False
    )


def test_line_ends_part_rows_inside_a_list_too():
    typed, clean = (
        hexcore.new_game("heptalion", seed=1, board=rows) for rows in (["012\r\n345"], ["012", "345"])
    )
    assert typed == clean
