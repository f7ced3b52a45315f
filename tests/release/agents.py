"""What a tournament sends to users' agents, and the options that our own UGI engine offers."""

import os
import shlex
import sys
import tempfile
from pathlib import Path
from unittest import mock

import hexcore
from search import tournament
from tests.cli.running import run

SPY = Path(__file__).with_name("spy.py")


def sent_to_agents():
    """For each kind of agent, the lines that each of its processes noted."""
    program = shlex.join([sys.executable, "-P", str(SPY)])
    agents = [
        f"python:path={SPY},name=choose",
        f"ugi:cmd={program},time=0.25,nodes=9,depth=2,option.Style=bold",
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
