"""Events that random play seldom meets, reached on purpose and put through the common checker."""

import random
from itertools import pairwise

import pytest

import hexcore
from tests.hexcore.checker import check_game
from tests.hexcore.positions import ON_THE_TABLE, completed, deal, fields, load, played, random_game, tile_set
from tests.reference.game import ROUND_A_CELL, cell_name, cells_in, placement
from tests.reference.games import reading_of


def chain(lowest, highest):
    """Every tile of a set with an odd number of values, each starting as the last one ends."""
    left, path, tour = set(tile_set(lowest, highest)), [lowest], []
    while path:
        tile = next((tile for tile in sorted(left) if str(path[-1]) in tile), None)
        if tile:
            left.remove(tile)
            path.append(sum(map(int, tile)) - path[-1])
        else:
            tour.append(path.pop())
    return [f"{first}{second}" for first, second in pairwise(tour)]


def in_a_line(tiles, direction):
    cells = [(n * direction[0], n * direction[1]) for n in range(2 * len(tiles))]
    return [placement(tile[0], cells[2 * n], tile[1], cells[2 * n + 1]) for n, tile in enumerate(tiles)]


def shifted(position, q, r):
    def shift(move):
        head, at, _ = move.rpartition("@")
        return head + at + ":".join(cell_name((cell[0] + q, cell[1] + r)) for cell in cells_in(move))

    pawns = {"pawns": [list(map(shift, own)) for own in position["pawns"]]} if "pawns" in position else {}
    return position | {"board": list(map(shift, position["board"]))} | pawns


# Two tiles of the second level show a 1 on 0,1 and a 4 on -1,1.
TWO_HIGH = ["12@0,0:1,0", "13@0,1:1,1", "11@0,0:0,1", "45@-1,1:-2,1", "06@-1,2:-2,2", "04@-1,2:-1,1"]


@pytest.mark.parametrize("game", ["hextup", "hextwar2"])
def test_a_stack_three_high(game):
    owners = {"owners": [0, 1, 0, 1, 0, 1]} if game == "hextup" else {}
    state = load(completed(game, TWO_HIGH, [["14", "23"], ["55"]], **owners))
    state.play("14@0,1:-1,1")
    assert reading_of(fields(state)).tops()[0, 1].height == 3
    check_game(state, plies=1000 if game == "hextwar2" else 6)


def test_hextup_games_that_stack_whenever_they_can():
    def stack(reading, moves, rng):
        tops = reading.tops()
        stacks = [move for move in sorted(moves) if "@" in move and cells_in(move)[0] in tops]
        return rng.choice(stacks or sorted(moves))

    heights = set()
    for seed in range(4):
        state = hexcore.new_game("hextup", seed=seed, max_pips=3, pool_size=9, sequential=bool(seed % 2))
        check_game(state, seed, stack)
        heights |= {top.height for top in reading_of(fields(state)).tops().values()}
    assert max(heights) >= 2


def battle(game, board, pawns, phase="step", **more):
    return load(game=game, board=board, hands=[[], []], phase=phase, pawns=pawns, **more)


RIDGE = ["01@0,0:1,0", "25@2,0:3,0", "46@3,1:4,1", "33@-1,0:-2,0", "66@5,1:6,1"]


def test_a_capture_is_refused_across_heights():
    pawns = [["0,0"], ["3,0", "6,1"]]
    assert "step@0,0:3,0" in battle("hextwar2", RIDGE, pawns).legal_moves()
    raised = battle("hextwar2", [*RIDGE, "45@3,1:3,0"], pawns)
    with pytest.raises(hexcore.MoveError, match="keeps the same height"):
        raised.play("step@0,0:3,0")
    check_game(raised)


def test_a_step_changes_height_by_one_at_most():
    state = battle("hextwar2", [*TWO_HIGH, "14@0,1:-1,1"], [["1,1"], ["-2,2"]])
    with pytest.raises(hexcore.MoveError, match="height by 1 at most"):
        state.play("step@1,1:0,1")
    check_game(state)


def test_capturing_the_last_pawn_wins_with_no_take():
    state = battle("hextwar1", RIDGE[:2], [["0,0"], ["3,0"]])
    state.play("step@0,0:3,0")
    assert (fields(state)["phase"], state.to_move, state.result().winners) == ("step", 1, [0])
    check_game(state)


def test_a_take_splits_the_layout():
    state = battle("hextwar1", RIDGE, [["0,0"], ["6,1"]], "take")
    state.play("take@2,0:3,0")
    assert check_game(state.copy())["step"]
    with pytest.raises(hexcore.PositionError, match="in parts"):
        load(fields(state), phase="pawns")


def test_a_tile_with_no_free_edge_stays_until_a_hole_opens():
    ring = ["01@1,-1:0,-1", "02@-1,0:-1,1", "03@0,1:1,1", "04@2,0:2,-1"]
    state = battle("hextwar1", ["66@0,0:1,0", *ring], [["1,-1"], ["0,1"]], "take")
    with pytest.raises(hexcore.MoveError, match="free edge"):
        state.play("take@0,0:1,0")
    check_game(state)


def test_pawns_stop_when_no_cell_is_free():
    state = battle("hextwar1", RIDGE[:2], [[], []], "pawns")
    assert check_game(state) == {"pawn": 4}
    assert state.result().winners == [1]


@pytest.mark.parametrize("game", ["hextwar1", "hextwar2"])
def test_a_battle_on_110_cells(game):
    tiles = random.Random(1).sample(tile_set(0, 9), 55)
    cells = [(q, r) for r in range(11) for q in range(10)]
    board = [placement(tile[0], cells[2 * n], tile[1], cells[2 * n + 1]) for n, tile in enumerate(tiles)]
    pawns = [["9,10", "0,0", "4,6", "3,6"], ["8,10", "7,9", "5,6", "9,0"]]
    kinds = check_game(battle(game, board, pawns, "pawns", options={"max_pips": 9}), plies=30)
    assert (kinds["pawn"], kinds["take"] > 10) == (4, True)


def test_hexomino_swaps_an_empty_bag_and_an_empty_hand():
    seen = set()
    for seed in range(40):
        for state in random_game(hexcore.new_game("hexomino", 4, seed), seed):
            move = state.legal_moves()[:1]
            if (
                move
                and move[0].kind != "place"
                and (event := (move[0].kind, state.points(move[0]))) not in seen
            ):
                seen.add(event)
                check_game(load(fields(state)), plies=3)
        if len(seen) == 3:
            break
    assert seen == {("swap", -10), ("pass", -10), ("pass", 0)}


def test_a_hexomino_tile_that_touches_six_sides():
    ring = ["120@1,0", "010@1,-1", "301@0,-1", "101@-1,0", "024@-1,1", "022@0,1"]
    state = load(completed("hexomino", ring, [["000"], ["555"]]))
    assert state.points("000@0,0") == 45
    check_game(state, plies=2)


@pytest.mark.parametrize("setup", ["heptalion-3", "heptalion-4"])
def test_heptalion_goes_on_without_the_seats_that_are_out(setup):
    state = next(now for now in random_game(deal(setup, 0), 0) if fields(now)["out"])
    assert not state.is_over()
    check_game(state)
    assert len(fields(state)["out"]) == state.players - 1


def board_with(pairs):
    """Eight rows of eight have 112 pairs of squares, and each square of a tail adds one."""
    rng = random.Random(0)
    return ["".join(rng.choices("0123456", k=8 + (pairs - 112) * (row == 7))) for row in range(8)]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_heptalion_board_at_the_size_limit(players):
    check_game(hexcore.new_game("heptalion", players, 1, board=board_with(128)))
    everything = load(game="heptalion", options={"board": board_with(128)}, hands=[14, 14])
    assert len([move for move in everything.legal_moves() if move != "pass"]) == 128
    with pytest.raises(hexcore.PositionError, match=r"129 pairs.*the most is 128"):
        hexcore.new_game("heptalion", players, board=board_with(129))


def test_the_longest_heptalion_board():
    check_game(hexcore.new_game("heptalion", seed=1, board=[("0123456" * 19)[:128]]))
    check_game(hexcore.new_game("heptalion", seed=1, board=list(("0246135" * 19)[:128])))


@pytest.mark.parametrize("direction", ROUND_A_CELL, ids=cell_name)
class TestEveryTileInALine:
    def finish(self, position, line):
        """The line is listed from either end, and the last tile is played."""
        for board in (line[:-1], line[-2::-1]):
            state = load(position(board))
            state.play(line[-1])
            assert load(fields(state)) == state
        state.undo()
        check_game(
            state, choose=lambda reading, moves, rng: line[-1] if line[-1] in moves else min(moves), plies=1
        )

    def test_56_in_hextup(self, direction):
        line = in_a_line(chain(0, 6) * 2, direction)
        owner = {move: (n + n // 28) % 2 for n, move in enumerate(line)}
        hands = [["".join(sorted(line[-1][:2]))] * (seat == owner[line[-1]]) for seat in (0, 1)]
        position = {"game": "hextup", "hands": hands, "to_move": owner[line[-1]]}
        self.finish(lambda board: position | {"board": board, "owners": [owner[m] for m in board]}, line)

    def test_55_in_hextad(self, direction):
        line = in_a_line(tile_set(0, 9), direction)
        self.finish(lambda board: completed("hextad", board, [["99"], []], options={"max_pips": 9}), line)

    def test_45_in_hextol(self, direction):
        line = in_a_line(chain(0, 8), direction)
        hands = [[line[-1][:2]], []]
        self.finish(lambda board: completed("hextol", board, hands, options={"max_pips": 8}), line)

    def test_55_in_a_battle(self, direction):
        line = in_a_line(tile_set(0, 9), direction)
        ends = [[cell_name(cells_in(move)[0])] for move in (line[0], line[-1])]
        state = battle("hextwar1", line, ends, options={"max_pips": 9})
        check_game(state, choose=lambda reading, moves, rng: sorted(moves)[len(moves) // 2], plies=4)

    def test_hexomino(self, direction):
        """Always the placement that goes furthest that way."""

        def furthest(move):
            q, r = hexcore.Move(move).cells[0] if move[0].isdigit() else (0, 0)
            return q * (2 * direction[0] + direction[1]) + r * (2 * direction[1] + direction[0])

        tiles = [tile for tile in tile_set(0, 5, 3) if tile != "012"]
        state = load(
            game="hexomino", options={"side": "colours"}, board=["012@0,0"], hands=[tiles[::2], tiles[1::2]]
        )
        while not state.is_over():
            state.play(max(state.legal_moves(), key=furthest))
        assert max(map(furthest, fields(state)["board"])) > 60
        for _ in range(3):
            state.undo()
        check_game(state)


def test_the_most_moves_that_a_position_has():
    tiles = tile_set(0, 9)
    options = {"max_pips": 9, "strict": False}
    position = completed("hextad", in_a_line(tiles[:27], (1, 0)), [tiles[27:], []], options=options)
    assert load(position).legal_moves() == sorted(reading_of(position).moves())


@pytest.mark.parametrize("game", ON_THE_TABLE)
@pytest.mark.parametrize(("q", "r"), [(10_000, -10_000), (-10_000, 10_000)])
def test_play_at_the_limit_of_the_coordinates_is_the_same_and_can_be_saved(game, q, r):
    near = hexcore.new_game(game, seed=3)
    far = load(shifted(fields(near), q - (q > 0), r))
    rng = random.Random(3)
    while moves := far.legal_moves():
        assert len(moves) == len(near.legal_moves())
        move = rng.choice(moves)
        far.play(move)
        here = shifted({"board": [move]}, (q > 0) - q, -r)["board"][0] if move.cells else move
        near.play(here + far.history[-1].removeprefix(move))  # with the same draw
        assert load(fields(far)) == far
    assert far.scores == near.scores
    assert hexcore.loads(hexcore.dumps(far, record=True)) == far
    cells = [cell for move in far.history for cell in hexcore.Move(move).cells]
    assert max(max(map(abs, cell)) for cell in cells) > 10_000


@pytest.mark.parametrize(
    "game", ["hextol", "hextad", "hextend", "hextvi", "hextwar1", "hexomino", "heptalion"]
)
def test_a_board_may_be_listed_in_any_order(game):
    for seed in range(4):
        state = played(game, seed, 8 + 4 * seed)
        position, points = fields(state), {move: state.points(move) for move in state.legal_moves()}
        random.Random(seed).shuffle(position["board"])
        shuffled = load(position)
        assert (shuffled, hash(shuffled)) == (state, hash(state))
        assert {move: shuffled.points(move) for move in shuffled.legal_moves()} == points
    check_game(shuffled, plies=2)
