import random
import re
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from scipy.optimize import Bounds, LinearConstraint, milp

from search import puzzles
from tests.cli.running import ROOT
from tests.search.puzzles import checker
from tests.search.puzzles.checker import PUBLISHED


def random_board(rng, width, height, marks):
    return ["".join(rng.choices(marks, k=width)) for _ in range(height - 1)] + ["0".ljust(width, ".")]


def most_by_another_solver(rows):
    places = checker.placements(rows)
    uses = np.array([[thing in place for place in places] for thing in sorted(set().union(*places))], float)
    ones = np.ones(len(places))
    return round(
        -milp(-ones, constraints=LinearConstraint(uses, ub=1), integrality=ones, bounds=Bounds(0, 1)).fun
    )


def accept(packing, rows):
    checker.accept_layout(packing.moves, rows)
    assert sorted([*packing.unused, *(move[:2] for move in packing.moves)]) == checker.ALL_TILES
    if packing.proof == "blockers":
        named = set(re.findall(r"\b(?:\d+,\d+|\d\d)\b(?! tiles| squares)", packing.reason))
        assert len(named) == packing.tiles
        assert all(place & named for place in checker.placements(rows))


def test_the_published_board_takes_24():
    packing = puzzles.pack()
    accept(packing, PUBLISHED)
    assert (packing.tiles, packing.proof) == (24, "colours")
    assert "32 to 24" in packing.reason
    assert packing == puzzles.pack(PUBLISHED)


@pytest.mark.parametrize(
    ("rows", "tiles", "proof", "words"),
    [
        (["0.1"], 0, "tiles", "no place for 28"),
        (["0000", "0000"], 1, "tiles", "no place for 27"),
        (["012.345"], 2, "colours", "each of the 2 parts has 2 squares"),
        (["1.2.4", "0.0.0", "3.5.6", ".....", "00000"], 4, "blockers", "the tile 00 or one of the 3 squares"),
        (["0000", "....", "0102"], 3, "tiles", "no place for 25"),
    ],
)
def test_reasons(rows, tiles, proof, words):
    packing = puzzles.pack(rows)
    accept(packing, rows)
    assert (packing.tiles, packing.proof) == (tiles, proof)
    assert words in packing.reason


def test_exact_on_small_boards():
    rng, proofs = random.Random(1), Counter()
    for _ in range(150):
        rows = random_board(rng, rng.randint(2, 4), rng.randint(2, 5), "0123456"[: rng.randint(2, 7)] + ".")
        packing = puzzles.pack(rows)
        accept(packing, rows)
        assert packing.tiles == checker.most_tiles(rows), rows
        proofs[packing.proof] += 1
    assert set(proofs) >= {"tiles", "colours", "symbols", "search"}


def test_exact_on_full_size_boards():
    rng = random.Random(2)
    boards = [*puzzles.shapes(5, 2).boards, *(random_board(rng, 10, 10, "00123456..") for _ in range(5))]
    for rows in boards:
        packing = puzzles.pack(rows)
        accept(packing, rows)
        assert packing.tiles == most_by_another_solver(rows), rows


def test_a_board_too_large_to_play_takes_the_whole_set():
    rows = random_board(random.Random(3), 30, 30, "0123456")
    packing = puzzles.pack(rows)
    accept(packing, rows)
    assert (packing.tiles, packing.unused, packing.reason) == (28, (), "The set has 28 tiles.")


def test_the_largest_board():
    rows = ["1" + "0" * 127] + ["0" * 128] * 126 + ["0" * 127 + "2"]
    packing = puzzles.pack(rows)
    accept(packing, rows)
    assert packing.tiles == 3


def test_a_missing_extra_gets_a_hint(monkeypatch):
    monkeypatch.setitem(sys.modules, "ortools.sat.python.cp_model", None)
    with pytest.raises(ImportError, match="'puzzles' extra"):
        puzzles.pack()
    assert puzzles.symbols(seed=1).finished


INTERRUPTED_IMPORT = """
import os, signal, sys, time
from search import puzzles

class NativeModule:  # fails as OR-Tools does, if Ctrl-C reaches it while it loads
    def find_spec(self, name, *_):
        if name == "ortools":
            try:
                os.kill(os.getpid(), signal.SIGINT)
                time.sleep(0.2)
            except KeyboardInterrupt:
                raise ImportError("initialization failed")

sys.meta_path.insert(0, NativeModule())
try:
    puzzles.pack()
except KeyboardInterrupt:
    sys.exit(130)
"""


def test_ctrl_c_while_the_solver_loads_stays_an_interrupt():
    assert subprocess.run([sys.executable, "-c", INTERRUPTED_IMPORT], cwd=ROOT, timeout=120).returncode == 130
