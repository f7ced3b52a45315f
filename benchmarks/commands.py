"""Runs the command as a user would, and measures the whole process."""

import subprocess
import sys
from typing import NamedTuple

from tests.cli.running import ROOT

# A process starts with its parent's peak memory, so a small one stands between pytest and the command.
_MEASURER = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run([sys.executable, "-m", "cli", *sys.argv[1:]], check=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(time.perf_counter() - started, peak / (2**20 if sys.platform == "darwin" else 2**10))
"""


class Run(NamedTuple):
    output: str
    seconds: float
    peak_mib: float  # of its largest process


def run_measured(*arguments: object) -> Run:
    printed = subprocess.check_output(
        [sys.executable, "-c", _MEASURER, *map(str, arguments)], cwd=ROOT, text=True
    )
    output, _, figures = printed.rstrip().rpartition("\n")
    seconds, peak = map(float, figures.split())
    return Run(output, seconds, peak)
