"""Builds the C baselines, and gathers every figure into one table."""

import subprocess
from pathlib import Path

import pytest

BASELINES = Path(__file__).with_name("baselines")
ROWS = pytest.StashKey[list[tuple[str, ...]]]()


@pytest.fixture(scope="session")
def baseline(tmp_path_factory):
    """Compiles a baseline with the flags that its head gives, and returns the program."""
    folder = tmp_path_factory.mktemp("baselines")

    def build(name):
        if not (folder / name).exists():
            subprocess.run(
                ["cc", "-O3", "-march=native", BASELINES / f"{name}.c", "-o", folder / name], check=True
            )
        return folder / name

    return build


@pytest.fixture
def meets(request, benchmark):
    """Adds a row to the table, and fails the benchmark if the figure misses its bar."""

    def record(measure, figure, *, at_least=None, at_most=None, ours="", peer=""):
        passed = figure >= at_least if at_least else at_most is None or figure <= at_most
        bar = f">= {at_least:g}" if at_least else "" if at_most is None else f"<= {at_most:g}"
        benchmark.extra_info[measure] = figure
        row = measure, ours, peer, f"{figure:,.2f}", bar, "met" * bool(bar) if passed else "MISSED"
        request.config.stash.setdefault(ROWS, []).append(row)
        assert passed, f"{measure}: {figure:,.2f}, not {bar}"

    return record


def pytest_terminal_summary(terminalreporter, config):
    rows = [("Measure", "Ours", "Peer", "Figure", "Bar", ""), *config.stash.get(ROWS, [])]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        terminalreporter.write_line("  ".join(map(str.ljust, row, widths)).rstrip())
