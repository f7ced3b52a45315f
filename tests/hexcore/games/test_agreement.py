"""The native core against the plain reading of the rules, over options and seat counts."""

import json
import random
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

import hexcore
from tests.hexcore.checker import check_game
from tests.hexcore.positions import HEXTILES, SETUPS, deal, fields, load, random_game, tile_set
from tests.reference.game import around, cells_in
from tests.reference.games import READINGS, reading_of
from tests.reference.hexomino import opening_rank
from tests.reference.hextiles import closed_areas

ROWS = [
    json.loads(line) for line in (Path(__file__).parents[2] / "cases/rules.jsonl").read_text().splitlines()
]
SEEDS = st.integers(0, 2**64 - 1)


def seeded(examples):
    """Shrinking is off: a seed has no simpler form, and each try is a whole game."""
    return settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )


@st.composite
def setups(draw, game):
    """A seat count and options."""
    options = {"open_hands": draw(st.booleans())}
    if game == "heptalion":
        rows = st.lists(st.text("0123456.", min_size=6, max_size=6), min_size=3, max_size=8)
        if draw(st.booleans()):
            options["board"] = ["012345", *draw(rows)]
        return draw(st.integers(2, 4)), options
    if game == "hexomino":
        options |= {
            "side": draw(st.sampled_from(["numbers", "colours"])),
            "min_pips": draw(st.integers(0, 1)),
        }
        seats = draw(st.integers(2, 4))
        if draw(st.booleans()):
            options |= {
                "hand_size": draw(st.integers(1, 56 // seats)),
                "blocked_cost": draw(st.integers(0, 100)),
            }
        return seats, options
    span = draw(st.integers(1, 4 if game in ("hextup", "hextad") else 5))
    lowest = draw(st.integers(0, 9 - span))
    spare = len(tile_set(0, span)) - 1
    pool = draw(st.integers(1, spare if game == "hextup" else spare // 2))
    options |= {"min_pips": lowest, "max_pips": lowest + span, "pool_size": pool}
    switch = {"hextad": "strict", "hextup": "sequential"}.get(game)
    return 2, options | ({switch: draw(st.booleans())} if switch else {})


def test_every_game_has_a_plain_reading():
    assert tuple(READINGS) == hexcore.GAMES


def test_the_plain_reading_passes_the_rule_cases():
    for row in ROWS:
        reading = reading_of(fields(load(row["position"])))
        moves, result = reading.moves(), reading.result()
        assert (len(moves), sum(moves.values())) == (row["move_count"], row["points_total"]), row["name"]
        assert (result and {"scores": result[0], "winners": result[1]}) == row["result"], row["name"]


@pytest.mark.parametrize("setup", SETUPS)
def test_a_standard_game(setup):
    assert check_game(deal(setup, 1), 1)["place"] > 5


@pytest.mark.parametrize("game", hexcore.GAMES)
@seeded(4)
@given(data=st.data(), seed=SEEDS)
def test_random_games_with_any_options(game, data, seed):
    players, options = data.draw(setups(game))
    state = hexcore.new_game(game, players, seed, **options)
    check_game(state, seed)
    assert state.is_over()


@pytest.mark.parametrize("game", ["hextol", "hextad", "hextend", "hextvi"])
def test_the_largest_set(game):
    state = hexcore.new_game(game, seed=2, max_pips=9, pool_size=2 if game == "hextad" else 9)
    for _ in random_game(state, 2):
        if len(fields(state)["boneyard"]) < 3:
            break
    check_game(state, plies=8)
    assert not fields(state)["boneyard"]


def test_hextol_inside_closed_areas():
    inside = []

    def into_an_area(reading, moves, rng):
        areas = set().union(*closed_areas(frozenset(reading.tops())))
        within = [move for move in sorted(moves) if "@" in move and cells_in(move)[0] in areas]
        inside.extend(moves[move] for move in within)
        return rng.choice(within or sorted(moves))

    for seed in range(6):
        check_game(_ringed(2 + seed % 2, random.Random(seed)), seed, into_an_area, plies=7)
    assert len(inside) > 100
    assert len(set(inside)) > 15


def _ringed(radius, rng):
    """A ring of tiles round a large area; each shares a value with the next."""
    ring, cell = [], (-radius, radius)
    for side in range(6):
        for _ in range(radius):
            ring.append("{},{}".format(*cell))
            cell = around(cell)[side]
    tiles = len(ring) // 2
    values = rng.sample(range(10), tiles)
    board = [f"{values[n - 1]}{values[n]}@{ring[2 * n]}:{ring[2 * n + 1]}" for n in range(tiles)]
    start = load(game="hextol", options={"max_pips": 9}, board=board, hands=[20, 20])
    return start.sample(rng.getrandbits(32))


@pytest.mark.parametrize("game", HEXTILES)
def test_hextiles_open_with_any_double_and_either_seat(game):
    openings = set()
    for seed in range(200):
        start = fields(hexcore.new_game(game, seed=seed))
        assert [len(hand) for hand in start["hands"]] == [7, 7]
        assert start.get("owners", [1 - start["to_move"]]) == [1 - start["to_move"]]
        openings.add((*start["board"], start["to_move"]))
    assert openings == {(f"{pips}{pips}@0,0:1,0", seat) for pips in range(7) for seat in (0, 1)}


@pytest.mark.parametrize("side", ["numbers", "colours"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_best_tile_opens_hexomino(players, side):
    for seed in range(60):
        start = fields(hexcore.new_game("hexomino", players, seed, side=side))
        tile, opener = start["board"][0][:3], (start["to_move"] - 1) % players
        assert start["board"] == ["".join(sorted(tile)) + "@0,0"]
        better = [[t for t in hand if opening_rank(t) > opening_rank(tile)] for hand in start["hands"]]
        assert [len(tiles) - (seat == opener and bool(tiles)) for seat, tiles in enumerate(better)] == [
            0
        ] * players
        assert start["scores"] == [reading_of(start).points(tile, 0) * (s == opener) for s in range(players)]
        assert [len(hand) for hand in start["hands"]] == [5] * players


@pytest.mark.parametrize(("players", "each"), [(2, 14), (3, 9), (4, 7)])
def test_heptalion_deals_every_tile(players, each):
    start = fields(hexcore.new_game("heptalion", players, 5))
    assert [len(hand) for hand in start["hands"]] == [each] * players
    assert ("discard" in start) == (players == 3)
    assert (start["board"], start["to_move"]) == ([], 0)
