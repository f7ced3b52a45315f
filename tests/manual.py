"""Runs a page's shell examples at small sizes, among the files that its reader would have."""

import re
import shutil
import subprocess
import sys

import hexcore
from search import tournament
from search.evaluation._choice import WEIGHTS
from tests.cli.running import ROOT
from tests.hexcore.positions import played

# The server and the cluster have tests of their own, on ports that are free.
NOT_RUN = re.compile(r"^(pip|make|dask|hexsolve serve) |--scheduler")
NEEDS_PYTORCH = re.compile(r"hexsolve train |--train-minutes|small/")
SMALLER = {
    r"--(rounds|games) \d+": r"--\1 2",
    r"--count \d\d+": "--count 2",
    r"(nodes[ =])\d+": r"\g<1>20",
    r"(analyze.* --time |review.* --time |time=)[\d.]+": r"\g<1>0.01",
    r"hexsolve review (?!.*--time)": "hexsolve review --nodes 20 ",
    r"minutes [\d.]+": "minutes 0.05",
    r"small/network": "small/latest",  # so short a run may win no match
}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)


def commands_in(page, training=False):
    chosen = [block for block in blocks(page, "sh") if bool(NEEDS_PYTORCH.search(block)) == training]
    return [line for line in "".join(chosen).replace("\\\n", "").splitlines() if not NOT_RUN.search(line)]


def run_commands(page, folder, training=False):
    """Returns how many there were. A game or a quiz ends at once, for want of input."""
    _furnish(folder)
    commands = commands_in(page, training)
    script = "\n".join(commands)
    for pattern, smaller in SMALLER.items():
        script = re.sub(pattern, smaller, script)
    subprocess.run(
        ["bash", "-euxo", "pipefail", "-c", f'PATH="$PWD/new/bin:$PATH"\n{script}'],
        cwd=folder,
        check=True,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
    )
    return len(commands)


def _furnish(folder):
    shutil.copytree(ROOT / "examples", folder / "examples")
    shutil.copy(WEIGHTS / "hextad.json", folder / "mine.json")
    tournament.run(
        "hextol",
        ["greedy", "random"],
        2,
        seed=1,
        options={"max_pips": 4, "pool_size": 3},
        out=folder / "played",
    )
    shutil.copy(folder / "played/games.jsonl", folder)
    command = f'#!/bin/sh\nPYTHONPATH="{ROOT}" exec "{sys.executable}" -P -m cli "$@"\n'
    files = {
        "new/bin/hexsolve": command,
        "old/bin/hexsolve": command,
        "position.json": blocks("README.md", "json")[0],
        "hextol-1.json": hexcore.dumps(played("hextol", 1, 4), record=True),
        "my-board.txt": "\n".join(hexcore.new_game("heptalion", seed=1).options["board"]),
        "mine.py": _python_with("# mine.py", "docs/tournaments.md"),
        "model.py": _python_with("def judge", "docs/models.md"),
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
        (folder / name).chmod(0o755)
    (folder / "docs/puzzles").mkdir(parents=True)


def _python_with(words, page):
    return next(code for code in blocks(page, "python") if words in code)
