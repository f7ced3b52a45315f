"""The general solver beside the release's, on hard endgames, each with a fresh memory."""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import median

import pytest

from benchmarks.revisions import RELEASE, ROOT, commit_of, python_of

BARS = {"hextol": 4, "hextad": 4, "hextend": 2, "hextvi": 2, "hextwar1": 2, "hextwar2": 2}
CASES = [json.loads(line) for line in (ROOT / "tests/cases/hard-endgames.jsonl").read_text().splitlines()]


def seconds_to_solve(python, cases):
    done = subprocess.run(
        [*python, Path(__file__).with_name("solving.py")],
        input="".join(json.dumps(case["position"]) + "\n" for case in cases),
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
        check=True,
    )
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [answer[:2] for answer in answers] == [[case["outcome"], case["margin"]] for case in cases]
    return sum(answer[2] for answer in answers)


@pytest.mark.parametrize("game", BARS)
def test_hard_endgames(benchmark, meets, game):
    cases = [case for case in CASES if case["position"]["game"] == game]
    pythons = [sys.executable, "-P"], [python_of(commit_of(RELEASE)), "-I"]
    turns = benchmark.pedantic(
        lambda: [[seconds_to_solve(each, cases) for each in pythons] for _ in range(3)]
    )
    ours, theirs = map(median, zip(*turns, strict=True))
    meets(
        f"{game} endgames, seconds",
        theirs / ours,
        at_least=BARS[game],
        ours=f"{ours:.2f}",
        peer=f"{theirs:.2f}",
    )
