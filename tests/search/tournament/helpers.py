import json
import os
import shlex
import sys
import time
from pathlib import Path

import pytest

from hexcore.games import rules_for
from search.tournament._referee import Referee
from search.tournament._report import report_of
from search.tournament._tally import Tally
from search.tournament.plan import Plan, read_agents

HERE = Path(__file__).parent
ENGINE = [
    sys.executable,
    "-c",
    f"import sys; sys.path.insert(0, {str(HERE.parents[2])!r}); import cli.main; cli.main.run()",
    "engine",
]


def function(name):
    return f"python:path={HERE / 'sample_agents.py'},name={name},label={name}"


def program(*command):
    return f"ugi:cmd={shlex.join(map(str, command))}"


def plan_of(game, agents, rounds=1, players=2, seed=1, gauntlet=False, sprt=None, timeout=60, **options):
    rules = rules_for(game, options, players)
    return Plan(rules, read_agents(agents), rounds, seed, gauntlet, sprt, timeout, os.getcwd())


def records_in(folder):
    return list(map(json.loads, games_in(folder).splitlines()))


def played(plan):
    """The records and the report, from a referee in this process."""
    with Referee(plan) as referee:
        batch = referee.play(range(plan.games))
    return list(map(json.loads, batch.records)), reported(plan, batch.outcomes)


def reported(plan, outcomes):
    tally = Tally(plan)
    for outcome in outcomes:
        tally.add(outcome)
    return report_of(tally)


def games_in(folder):
    return (folder / "games.jsonl").read_bytes()


def untimed(report):
    return (report if isinstance(report, dict) else report.as_json()) | {"seconds_per_move": None}


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return value


def descendants(pid=None):
    return pytest.importorskip("psutil").Process(pid).children(recursive=True)


def wait_for_end_of(processes):
    psutil = pytest.importorskip("psutil")

    def is_gone(process):
        try:
            return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_for(lambda: all(map(is_gone, processes)))
