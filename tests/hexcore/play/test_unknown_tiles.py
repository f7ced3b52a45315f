"""Following a game from one seat at a real table."""

import random

import pytest

import hexcore
from hexcore import MoveError, PositionError, UnknownTilesError
from tests.hexcore.positions import SETUPS, completed, deal, fields, load, played, tile_set

HEXTOL = {"game": "hextol", "board": ["33@0,0:1,0"], "hands": [["03", "15"], 7]}
HEXOMINO = {"game": "hexomino", "board": ["000@0,0"], "hands": [["345"], 5]}
BLOCKED = completed("hexomino", ["000@0,0"], [["345"], ["001", "002"]])
HEPTALION = {"game": "heptalion", "options": {"board": ["0123.45"]}, "discard": "66"}


def as_seen(entry, hand):
    """A move as a player sees it made, by a seat with this hand or count."""
    if isinstance(hand, list):
        return entry
    return "swap" if entry.startswith("swap") else entry.split("+")[0]


@pytest.mark.parametrize("setup", SETUPS)
@pytest.mark.parametrize("seed", range(2))
def test_following_a_whole_game(setup, seed):
    true, rng = deal(setup, seed), random.Random(seed)
    seat = seed % true.players
    followed = load(fields(true.view(seat)))
    while not true.is_over():
        assert followed.view(seat) == true.view(seat)
        assert not followed.is_over()
        mover, moves, out = true.to_move, true.legal_moves(), fields(true).get("out", [])
        assert {as_seen(move, followed.hands[mover]) for move in moves} <= set(followed.legal_moves())
        move = rng.choice(moves)
        points = true.points(move)
        true.play(move)
        seen = as_seen(true.history[-1], followed.hands[mover])
        assert followed.points(seen) == points
        followed.play(seen)
        for _ in range(len(fields(true).get("out", [])) - len(out)):
            followed.play("pass")
        assert load(fields(followed)) == followed
    assert followed.is_over()
    for other, hand in enumerate(true.hands):
        if not isinstance(followed.hands[other], list):
            followed.reveal(other, hand)
    assert followed.result() == true.result()
    replayed = load(fields(followed, record=True))
    assert (replayed, replayed.history) == (followed, followed.history)


@pytest.mark.parametrize("setup", SETUPS)
def test_following_with_no_hand_in_sight(setup):
    true = played(setup, 5, 1000)
    start = fields(deal(setup, 5).view(0))
    followed = load(start, hands=[len(hand) for hand in deal(setup, 5).hands])
    for entry in true.history:
        while not followed.is_over() and followed.game == "heptalion" and _is_out(true, followed):
            followed.play("pass")
        followed.play(as_seen(entry, followed.hands[followed.to_move]))
    assert (fields(followed)["board"], followed.scores) == (fields(true)["board"], true.scores)


def _is_out(true, followed):
    """Whether the seat that the follower has to move was out by this point of the true game."""
    then = true.copy()
    while len(fields(then)["board"]) > len(fields(followed)["board"]):
        then.undo()
    return followed.to_move in fields(then)["out"]


def test_the_only_hand_that_can_hold_the_unseen_tiles_is_known():
    full = completed("hextol", ["33@0,0:1,0"], [["03"], ["15", "16"]])
    assert load(full, hands=[["03"], 2]).hands[1] == ["15", "16"]
    hidden = hexcore.new_game("heptalion", seed=1, open_hands=False)
    assert hidden.view(0).hands == hidden.hands


def test_a_count_hand_may_play_any_unseen_tile_or_be_blocked():
    state = load(HEXTOL, to_move=1)
    assert {move[:2] for move in state.legal_moves()} == {"13", "23", "34", "35", "36", "dr"}
    with pytest.raises(MoveError, match="03 is elsewhere"):
        state.play("03@3,0:2,0")
    state.play("draw")
    state.play("34@2,0:3,0")
    assert (state.hands[1], state.history) == (8, ["draw", "34@2,0:3,0"])


def test_being_blocked_is_refused_where_what_is_seen_proves_it_false():
    assert "draw" in load(HEXTOL, hands=[["03", "15"], 20], to_move=1).legal_moves()
    state = load(HEXTOL, hands=[["03", "15"], 21], to_move=1)
    assert "draw" not in state.legal_moves()
    with pytest.raises(MoveError, match="too many unseen tiles fit"):
        state.play("draw")


def test_the_draws_of_a_count_hand_take_no_tile():
    with pytest.raises(MoveError, match=r"take no \+tile"):
        load(HEXTOL, to_move=1).play("draw+66")


def test_a_count_hand_swaps_without_naming_the_tile():
    state = load(HEXOMINO, to_move=1)
    assert state.points("swap") == -10
    state.play("swap")
    assert (state.scores, state.hands, state.to_move) == ([0, -10], [["345"], 5], 0)


def test_a_draw_from_an_unlisted_boneyard_is_never_invented():
    state = load(HEXTOL)
    with pytest.raises(MoveError, match=r"add the tile drawn: 03@3,0:2,0\+tile") as refusal:
        state.play("03@3,0:2,0")
    assert isinstance(refusal.value, UnknownTilesError)
    assert state == load(HEXTOL)
    state.play("03@3,0:2,0+66")
    assert state.hands[0] == ["15", "66"]


def test_a_heptalion_pass_puts_a_count_hand_out():
    state = load(HEPTALION, hands=[9, ["01"], 17])
    state.play("pass")
    assert (fields(state)["out"], state.to_move) == ([0], 1)


def test_a_heptalion_pass_is_ignored_for_a_seat_that_just_went_out():
    state = load(HEPTALION, hands=[["01", "55"], ["00"], 12, 13], discard=None, moves=["01@0,0:1,0"])
    before = state.copy()
    state.play("pass")
    assert (state, fields(state)["out"]) == (before, [1])
    state.play("pass")
    assert fields(state)["out"] == [1, 2]
    assert load(fields(state, record=True)) == state


def test_a_record_drops_a_pass_that_was_ignored_for_a_seat_out_before_its_start():
    state = load(HEPTALION, hands=[["00"], 1, 25])
    state.reveal(1, "01")
    state.play("pass")
    assert fields(state, record=True)["moves"] == ["reveal@1=01"]
    assert load(fields(state, record=True)) == state


def test_perft_says_which_tiles_it_needs():
    assert load(HEXTOL).perft(1) == len(load(HEXTOL).legal_moves())
    with pytest.raises(UnknownTilesError, match="seat 1's hand"):
        load(HEXTOL).perft(2)
    with pytest.raises(UnknownTilesError, match="order of the boneyard"):
        load(HEXTOL, hands=[["03"], ["15"]]).perft(2)


def test_final_scores_need_the_count_hands():
    true = next(end for seed in range(500) if all((end := played("hextend", seed, 1000)).hands))
    state = load(fields(true), hands=[len(hand) for hand in true.hands])
    assert state.is_over()
    with pytest.raises(UnknownTilesError, match="seat 0's hand and seat 1's hand"):
        state.result()
    assert state.reveal(0, true.hands[0]).result() == true.result()


def test_reveal_is_a_step_of_the_record():
    state = load(HEXTOL, hands=[["03"], 2])
    state.reveal(1, "6-5, 11")
    assert (state.hands[1], state.history) == (["11", "56"], ["reveal@1=11,56"])
    assert load(fields(state, record=True)) == state
    state.undo()
    assert state.hands[1] == 2


@pytest.mark.parametrize(
    ("seat", "tiles", "message"),
    [
        (1, "11", "holds 2 tiles"),
        (1, "11,11", "each of them once"),
        (1, "11,03", "03 is elsewhere"),
        (1, "11,77", "77 is not in the set"),
        (0, "11", "11 is elsewhere"),
        (2, "11", "there is no seat 2"),
    ],
)
def test_a_reveal_that_cannot_be_true(seat, tiles, message):
    state = load(HEXTOL, hands=[["03"], 2])
    with pytest.raises(PositionError, match=message):
        state.reveal(seat, tiles)
    assert state == load(HEXTOL, hands=[["03"], 2])


def test_a_seat_that_is_out_cannot_be_revealed_to_hold_a_tile_that_fits():
    with pytest.raises(PositionError, match="holds a tile that fits"):
        load(HEPTALION, hands=[1, 13, 13], out=[0]).reveal(0, "01")


def test_a_swap_shuffles_the_same_way_for_the_same_position_and_scores():
    bags = [fields(load(BLOCKED, scores=[s, 0], moves=["swap@345"]))["boneyard"] for s in (0, 0, 1)]
    assert bags[0] == bags[1] != bags[2]
    assert sorted(bags[0]) == sorted([*BLOCKED["boneyard"][1:], "345"])


def test_the_shuffle_is_no_part_of_the_format():
    state = load(BLOCKED, moves=["swap@345"])
    move = state.legal_moves()[0]
    with pytest.raises(PositionError, match="a swap has shuffled the bag"):
        load(BLOCKED, moves=["swap@345", move])
    with pytest.raises(UnknownTilesError, match="after a swap"):
        state.perft(2)
    with pytest.raises(UnknownTilesError, match="after a swap"):
        load(BLOCKED).perft(3)
    state.play(move)
    assert load(fields(state, record=True)) == state


def test_a_count_hand_draws_an_unknown_tile_from_a_shuffled_bag():
    bag = [tile for tile in tile_set(0, 5, 3) if tile not in ("000", "345", "001", "002")]
    state = load(HEXOMINO, hands=[["345"], 1, 1], boneyard=bag, moves=["swap@345"])
    state.play(next(move for move in state.legal_moves() if move.kind == "place"))
    assert "boneyard" not in fields(state)
    assert state.hands[1:] == [1, 1]
