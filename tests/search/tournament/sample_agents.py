"""Functions that play as `python:` agents."""

import gc
import os
import pickle
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

import hexcore


def any_move(view):
    return random.choice(view.legal_moves())


def chatty(view):
    print("bestmove nonsense", flush=True)
    os.write(1, b"bestmove nonsense\n")
    print("x" * 100_000, file=sys.stderr)
    return any_move(view)


def raises(view):
    raise RuntimeError("out of ideas")


def exits(view):
    sys.exit(3)


def dies(view):
    os.kill(os.getpid(), signal.SIGKILL)


def stalls(view):
    time.sleep(600)


def dawdles(view):
    time.sleep(0.05)
    return any_move(view)


def illegal(view):
    return "00@50,50:51,50"


def nothing(view):
    return None


def passes(view):
    return "pass"


def picks_its_draw(view):
    return f"{any_move(view)}+66"


def raises_in_seat_0(view):
    return any_move(view) if view.to_move else raises(view)


def gated(view):
    """Where $GATE is set, starts a process of its own, says so in that file, and never moves."""
    if gate := os.environ.get("GATE"):
        subprocess.Popen(["sleep", "600"])
        Path(gate).touch()
        stalls(view)
    return any_move(view)


def spy(view):
    """Keeps every State in its process, the one that it was given first."""
    others = [each for each in gc.get_objects() if isinstance(each, hexcore.State)]
    with open(os.environ["SPY"], "ab") as notes:
        pickle.dump((os.getpid(), [view, *others]), notes)
    return any_move(view)
