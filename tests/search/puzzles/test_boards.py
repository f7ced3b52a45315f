import threading
from collections import Counter

import pytest

import hexcore
from hexcore.games.heptalion.board import squares_of
from search import puzzles
from search.puzzles import _boards
from search.puzzles._annealing import anneal
from search.puzzles.grid import arrangement_key
from tests.search.puzzles import checker
from tests.search.puzzles.checker import PUBLISHED

# The right counts, in eight parts and with no symmetry.
SCATTERED = ("0000000.0", "0000000..") * 3 + ("0000000.0", ".........", "0.0.0....")
# Fourteen squares with one neighbour or none, which is as many as seven symbols can share out.
SPIKY = (".0.0.0.0.", *("000000000", ".0000000.") * 3, ".0.0.0..0")


@pytest.fixture(scope="module")
def full():
    return puzzles.shapes(seed=1)


def test_a_hundred_arrangements():
    found = puzzles.symbols(count=100, seed=1)
    assert (len(found.boards), found.finished, found.proved) == (100, True, False)
    checker.accept_arrangements(found.boards, PUBLISHED)


@pytest.mark.parametrize("given", [SCATTERED, SPIKY, ("." * 13, *(f".{row}." for row in PUBLISHED))])
def test_any_shape_with_the_right_counts_keeps_its_coordinates(given):
    found = puzzles.symbols(given, 3, seed=1)
    assert len(found.boards) == 3
    checker.accept_arrangements(found.boards, given)


def test_the_given_arrangement_is_never_an_answer():
    first = puzzles.symbols(seed=5).boards[0]
    (other,) = puzzles.symbols(first, seed=5).boards  # it meets `first` again
    checker.accept_arrangements([other], first)


def test_a_repeat_is_not_an_answer(monkeypatch):
    squares = squares_of(puzzles.symbols(seed=1).boards[0])
    monkeypatch.setattr(_boards, "anneal", lambda *_: [squares[cell] for cell in sorted(squares)])
    monkeypatch.setattr(_boards, "_PATIENCE", 5)
    found = puzzles.symbols(count=2)
    assert (len(found.boards), found.finished, found.proved) == (1, False, False)


def test_disguises_are_seen_through():
    renamed = [row.translate(str.maketrans("0123456", "6402153")) for row in PUBLISHED]
    keys = {arrangement_key(squares_of(tuple(view.split("/")))) for view in checker.views(renamed)}
    assert keys == {arrangement_key(squares_of(PUBLISHED))}


def test_a_seed_repeats_and_a_longer_list_starts_the_same():
    assert puzzles.symbols(count=3, seed=7).boards == puzzles.symbols(count=5, seed=7).boards[:3]
    assert puzzles.shapes(2, -7, symmetry=2).boards == puzzles.shapes(3, -7, symmetry=2).boards[:2]
    assert puzzles.symbols(seed=7) != puzzles.symbols(seed=8)
    assert puzzles.symbols() != puzzles.symbols()


@pytest.mark.parametrize(
    ("rows", "counts"), [(["0" * 8] * 7, "56 squares and 97 neighbouring pairs"), (["0"], "1 square and 0")]
)
def test_wrong_counts_are_a_proof(rows, counts):
    found = puzzles.symbols(rows)
    assert (found.boards, found.finished, found.proved) == ((), True, True)
    assert counts in found.reason


def test_a_fruitless_search_ends_by_itself_and_claims_no_proof(monkeypatch):
    monkeypatch.setattr(_boards, "_SWAPS", 1)
    for found in puzzles.symbols(seed=1), puzzles.shapes(1, 1, symmetry=8, time=0.2):
        assert (found.boards, found.finished, found.proved) == ((), False, False)
        assert found.reason.endswith("It is not proved that there is none.")


@pytest.mark.parametrize("search", [puzzles.symbols, puzzles.shapes])
def test_time_runs_out(search):
    found = search(count=10**9, time=0.05)
    assert (found.finished, found.proved) == (False, False)
    assert "time ran out" in found.reason


@pytest.mark.parametrize("search", [puzzles.symbols, puzzles.shapes])
def test_a_stop_keeps_what_was_found(search):
    stop = threading.Event()
    found = search(count=50, seed=1, until=stop, progress=lambda number: number == 3 and stop.set())
    assert (found.boards, found.finished) == (search(count=3, seed=1).boards, False)


def test_every_fully_symmetric_shape_has_a_board(full):
    checker.accept_shapes(full.boards)
    assert (full.finished, full.proved, set(full.symmetries)) == (True, True, {8})
    sides = Counter(len(rows) for rows in full.boards)
    assert sides == {8: 3, 9: 17, 10: 9, 11: 3, 12: 1, 13: 2, 14: 1}
    assert puzzles.shapes(1000, 1, symmetry=8) == full


@pytest.mark.parametrize(("side", "number"), [(10, 12), (11, 21)])
def test_the_list_matches_brute_force(full, side, number):
    inside = [rows for rows in (PUBLISHED, *full.boards) if len(rows) in range(side, 0, -2)]
    assert {checker.shape_name(rows) for rows in inside} == checker.fully_symmetric_shapes(side)
    assert len(inside) == number


def test_less_symmetric_shapes_follow(full):
    found = puzzles.shapes(100, 1)
    checker.accept_shapes(found.boards)
    assert found.boards[:36] == full.boards
    assert found.symmetries == tuple(map(checker.symmetries, found.boards)) == (8,) * 36 + (4,) * 64
    assert (found.finished, found.proved) == (True, False)


@pytest.mark.parametrize("symmetry", [4, 2, 1])
def test_shapes_of_one_symmetry(symmetry):
    boards = puzzles.shapes(seed=1, symmetry=symmetry).boards
    checker.accept_shapes(boards)
    assert list(map(checker.symmetries, boards)) == [symmetry] * 10


def test_every_board_plays(full):
    for rows in full.boards:
        state = hexcore.new_game("heptalion", seed=1, board=rows)
        assert len(state.legal_moves()) == 14 * 3
        while not state.is_over():
            state.play(state.legal_moves()[0])
        checker.accept_layout(state.history, rows)


@pytest.mark.parametrize(
    "wrong", [{"count": 0}, {"count": 1.5}, {"time": 0}, {"time": float("nan")}, {"symmetry": 3}]
)
def test_bad_limits_are_refused(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))[:5]):
        puzzles.shapes(**wrong)


@pytest.mark.parametrize(
    ("beside", "symbols"), [([], [0] * 55), ([], [7] * 56), ([56], [0] * 56), ([1] * 5, [0] * 56)]
)
def test_the_native_code_checks_its_input(beside, symbols):
    with pytest.raises(ValueError, match=r"56|55"):
        anneal([beside] * 56, symbols, 1, 1)
