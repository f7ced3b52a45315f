"""An agent, as a function or as a UGI program, that notes what it is sent and plays the first legal move."""

import os
import re
import sys
from pathlib import Path

import hexcore

ANSWERS = {"ugi": "option name Seed type spin\noption name Style type string\nugiok", "isready": "readyok"}


def note(kind, line):
    with Path(os.environ["SPY_FOLDER"], f"{kind}-{os.getpid()}").open("a") as notes:
        print(line, file=notes)


def choose(*arguments, **keywords):
    view = arguments[0]
    record = hexcore.dumps(view, record=True, one_line=True)
    note("python", f"{[type(each).__name__ for each in arguments]} {keywords} {record}")
    return view.legal_moves()[0]


def speak_ugi():
    for line in map(str.strip, sys.stdin):
        if line == "quit":
            return
        note("ugi", re.sub(r"(?<=Seed value )\d+", "N", line))
        if line.startswith("position fen "):
            view = hexcore.loads(line.removeprefix("position fen "))
        elif line.startswith("go"):
            print("bestmove", view.legal_moves()[0], flush=True)
        elif line in ANSWERS:
            print(ANSWERS[line], flush=True)


if __name__ == "__main__":
    speak_ugi()
