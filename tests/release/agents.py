"""What a tournament sends to users' agents, and the options that our own UGI engine offers."""

import os
import shlex
import sys
import tempfile
from functools import cache
from pathlib import Path
from unittest import mock

import hexcore
import search
from search import tournament
from tests.cli.running import run

SPY = Path(__file__).with_name("spy.py")
SENT = ("python", "ugi", "python,history=true", "ugi,history=true", "evaluator")


def sent_to(kind):
    """The lines that each process of that kind of agent noted."""
    if kind == "evaluator":
        return _sent_to_an_evaluator()
    name, comma, keys = kind.partition(",")
    return _sent_in_a_match(comma + keys)[name]


def _sent_to_an_evaluator():
    seen = set()

    def judge(*arrays):
        seen.add(", ".join(f"{array.dtype} {array.shape[1:]}" for array in arrays))
        return None, [0] * len(arrays[0])

    search.analyze(hexcore.new_game("hexomino", 3, 1), nodes=20, searcher="mcts", evaluator=judge)
    return sorted(seen)


@cache
def _sent_in_a_match(keys):
    program = shlex.join([sys.executable, "-P", str(SPY)])
    agents = [
        f"python:path={SPY},name=choose{keys}",
        f"ugi:cmd={program},time=0.25,nodes=9,depth=2,option.Style=bold{keys}",
    ]
    with tempfile.TemporaryDirectory() as folder:
        with mock.patch.dict(
            os.environ, SPY_FOLDER=folder, PYTHONPATH=str(Path(hexcore.__file__).parents[1])
        ):
            tournament.run("hextol", agents, 1, seed=1, options={"pool_size": 3, "max_pips": 3})
        return {
            kind: sorted(notes.read_text().splitlines() for notes in Path(folder).glob(f"{kind}-*"))
            for kind in ("python", "ugi")
        }


def ugi_options():
    options = {}
    for line in run("engine", stdin="ugi\n")[1].splitlines():
        if line.startswith("option name "):
            words = line.split()
            pairs = list(zip(words[3::2], words[4::2], strict=False))
            options[words[2]] = dict(pairs) | {"var": {value: True for key, value in pairs if key == "var"}}
    return options
