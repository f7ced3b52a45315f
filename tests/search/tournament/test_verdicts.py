"""A forfeit is only ever the agent's own fault, and the figures mean what they say."""

import json
import math
import os
import re
import resource
import shutil
from dataclasses import replace
from importlib.metadata import version

import pytest

import hexcore
import search
from search import tournament
from search.dispatch import DispatchError
from search.tournament._outcome import Outcome
from search.tournament.wording import notes
from tests.cli.running import refusal, run, spawn
from tests.search.tournament.helpers import (
    ENGINE,
    HERE,
    function,
    games_in,
    plan_of,
    played,
    program,
    records_in,
    reported,
)

SHORT = {"max_pips": 2, "pool_size": 2}


def test_a_log_that_cannot_grow_stops_the_run_and_it_resumes(tmp_path):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    agent = f"{function('any_move')},log={tmp_path / 'log'}"
    match = "tournament", "hextol", agent, "random", "--rounds", 8, "--seed", 1, "--json", "--out"
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    with spawn(*match, tmp_path / "cut", preexec_fn=limit_files, env=env) as process:
        out, err = process.communicate(timeout=90)
    assert (process.returncode, out, err.count("\n")) == (2, "", 1) and "log: cannot write" in err
    assert 0 < len(records_in(tmp_path / "cut")) < 16
    assert run(*match, tmp_path / "cut")[0] == run(*match, tmp_path / "whole")[0] == 0
    assert games_in(tmp_path / "cut") == games_in(tmp_path / "whole")
    assert b"forfeit" not in games_in(tmp_path / "cut")


def test_a_fault_in_our_own_code_is_no_forfeit(monkeypatch):
    def fail(*_, **__):
        raise MemoryError

    monkeypatch.setattr(search.Searcher, "analyze", fail)
    with pytest.raises(DispatchError, match="agent 'mcts': MemoryError"):
        played(plan_of("hextol", ["mcts", "random"]))


def test_an_old_openspiel_is_refused(monkeypatch):
    monkeypatch.setattr("search.agents._openspiel_bot.version", lambda _: "1.5")
    pytest.importorskip("pyspiel")
    assert "open_spiel 2.0" in refusal("tournament", "hextol", "openspiel", "random", "--rounds", 1)


@pytest.mark.parametrize(
    ("agent", "message"),
    [
        (program(*ENGINE) + ",option.Hsah=64", "no option 'Hsah'; did you mean 'hash'"),
        (program(*ENGINE) + ",option.Searcher=mtcs", "did you mean 'mcts'"),
        (program(*ENGINE) + ",option.Hash=0", "from 1 to"),
        (program(*ENGINE) + ",option.exploration=lots", "refused an option: error: exploration"),
        (
            program(*ENGINE) + f",option.Evaluator={HERE.parents[2]}/search/evaluation/weights/hextad.npz",
            "hextad",
        ),
        (program("sh", "-c", "echo no licence >&2; exit 4"), "did not start: exit status 4: no licence"),
        (program("yes") + ",startup=0.1", "did not start: timeout: no ugiok"),
    ],
    ids=range(7),
)
def test_a_program_that_is_not_set_up_plays_no_game(agent, message):
    assert message.lower() in refusal("tournament", "hextol", agent, "random", "--rounds", 1).lower()


def test_a_mistyped_option_can_be_put_right_in_the_same_folder(tmp_path):
    def play(option):
        agents = [f"{program(*ENGINE)},nodes=5,option.{option}=64", "random"]
        return tournament.run("hextol", agents, 1, options=SHORT, out=tmp_path)

    with pytest.raises(tournament.TournamentError, match="Hsah"):
        play("Hsah")
    assert play("Hash").games == 2


def test_overruns_are_counted_and_forfeit_only_past_a_margin():
    plan = plan_of("hextol", [function("dawdles") + ",time=0.01", "random"], **SHORT)
    times = tournament.run("hextol", [function("dawdles") + ",time=0.01", "random"], 1, options=SHORT, seed=1)
    [slow] = [each for each in times.standings if each.agent == "dawdles"]
    assert slow.overruns >= 2 and slow.worst_overrun >= 0.04 and not slow.forfeits
    assert any("dawdles overran its time" in line for line in notes(times)) and "overran" in times.as_html()
    for margin, forfeits in (0.01, 2), (60, 0):
        assert (
            sum(each.forfeits for each in played(replace(plan, time_margin=margin))[1].standings) == forfeits
        )


def test_a_clock_runs_down_and_the_increment_winds_it_up():
    def reasons(clock):
        records = played(
            plan_of("hextol", [f"{function('dawdles')},tc={clock}", "random"], max_pips=3, pool_size=3)
        )[0]
        return [record["meta"]["result"].get("forfeit", {}).get("reason", "")[:7] for record in records]

    assert (reasons("0.12+0"), reasons("30+30")) == (["timeout"] * 2, [""] * 2)


def test_agents_are_told_the_clocks(tmp_path, monkeypatch):
    limits, analyze = [], search.Searcher.analyze
    monkeypatch.setattr(
        search.Searcher, "analyze", lambda *args, **keys: limits.append(keys) or analyze(*args, **keys)
    )
    agents = [program(*ENGINE) + f",tc=60+1,option.Level=1,log={tmp_path / 'log'}", "auto:tc=20+0.5,nodes=5"]
    assert not any(each.forfeits for each in played(plan_of("hextol", agents, **SHORT))[1].standings)
    sent = re.findall(r"go p1time (\d+) p2time (\d+) p1inc (\d+) p2inc (\d+)", (tmp_path / "log").read_text())
    assert (sent[0][0], *sent[0][2:]) == ("60000", "1000", "500") and sent[-1][2:] == ("500", "1000")
    assert sent[1][0] != "60000" and int(sent[1][0]) <= 61_000
    assert 1 < limits[-1]["time"] < limits[-1]["longest"] < 20


def test_a_limit_is_sent_in_place_of_the_clocks(tmp_path):
    played(
        plan_of("hextol", [program(*ENGINE) + f",tc=60+1,nodes=5,log={tmp_path / 'log'}", "random"], **SHORT)
    )
    assert set(re.findall(r"sent: (go.*)", (tmp_path / "log").read_text())) == {"go nodes 5"}


def test_normalized_elo_does_not_grow_with_the_games_of_a_round():
    def normalized(copies):
        plan = plan_of("hextend", ["greedy", *["random"] * copies], 4, gauntlet=True)
        winners = [[0], [1]], [[0], [0]], [[0], [1]], [[0, 1], [1]]
        report = reported(plan, [Outcome([0, 0], game) for pair in winners for game in pair * copies])
        return report.standings[0].normalized_elo

    assert normalized(4) == pytest.approx(normalized(1)) == pytest.approx(normalized(9))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_normalized_elo_is_in_deviations_of_one_game(players):
    plan = plan_of("hexomino", ["greedy", "random"], 2, players)
    half = len(plan.lineups) // 2
    firsts = [[lineup.index(0)] for lineup in plan.lineups]
    split = firsts[:half] + [[lineup.index(1)] for lineup in plan.lineups[half:]]
    pairing = reported(plan, [Outcome([0] * players, each) for each in firsts + split]).pairings[0]
    deviation = 0.25 * math.sqrt(len(plan.lineups))
    assert pairing.normalized_elo == pytest.approx(0.25 / deviation * 800 / math.log(10))


@pytest.mark.parametrize(("game", "players"), [("hextad", 2), ("hexomino", 3)])
def test_turn_order_and_head_starts_follow_the_first_mover(game, players, tmp_path):
    head_start = [0, 1000, 7][:players]
    match = {"game": game, "agents": ["random"], "rounds": 8, "players": players, "seed": 1, "out": tmp_path}
    report = tournament.run(**match, head_start=head_start)
    assert [each.share for each in report.turn_order] == [0, 1, 0][:players]
    assert all(0 < each.share < 1 for each in report.seats)
    assert [each.agent for each in report.pairings] == ["random"]
    assert tournament.run(**match, head_start=head_start).turn_order == report.turn_order
    with pytest.raises(tournament.TournamentError, match="head_start"):
        tournament.run(**match)


def test_a_head_start_is_added_to_the_deal():
    plain, ahead = (
        hexcore.loads(run("new", "hexomino", "--seed", 2, *more)[1])
        for more in [(), ("--head-start", "1, 9")]
    )
    gains = [ahead.scores[seat] - plain.scores[seat] for seat in (plain.to_move, 1 - plain.to_move)]
    assert gains == [1, 9] and ahead.hands == plain.hands


def test_rounds_start_from_the_openings(tmp_path):
    book = tmp_path / "book.jsonl"
    lines = run("new", "hextol", "--count", 3, "--seed", 5)[1].splitlines()
    starts = [hexcore.new_game("hextol", seed=seed) for seed in (5, 6, 7)]
    assert list(map(hexcore.loads, lines)) == starts
    starts[1].play(starts[1].legal_moves()[0])
    lines[1], lines[2] = (
        hexcore.dumps(starts[1], record=True, one_line=True),
        hexcore.dumps(starts[2].view(0), one_line=True),
    )
    book.write_text("\r\n".join(lines), encoding="utf-16")
    report = tournament.run("hextol", ["greedy", "random"], 4, openings=book, out=tmp_path / "out")
    played_from = [hexcore.loads(json.dumps(record)).at(0) for record in records_in(tmp_path / "out")]
    assert played_from[::2] == played_from[1::2] and "used again" in report.warnings[0]
    assert [each.view(0) for each in played_from[::2]] == [each.view(0) for each in [*starts, starts[0]]]
    book.write_text(lines[0])
    with pytest.raises(tournament.TournamentError, match="openings"):
        tournament.run("hextol", ["greedy", "random"], 4, openings=book, out=tmp_path / "out")


@pytest.mark.parametrize(
    ("made_by", "message"),
    [
        (["hextad", "--count", 1], "line 1: it is a game of hextad"),
        (["hextol", "--count", 1, "-o", "pool_size=3"], "pool_size"),
        (["hextol"], "whole on one line"),
    ],
)
def test_openings_that_do_not_fit_are_refused(made_by, message, tmp_path):
    (tmp_path / "book").write_text(run("new", *made_by)[1])
    assert message in refusal(
        "tournament", "hextol", "random", "--rounds", 1, "--openings", tmp_path / "book"
    )


def test_times_and_values_are_kept_only_when_asked_for():
    plan = plan_of("hextol", ["mcts:nodes=9", program(*ENGINE) + ",nodes=9"], **SHORT)
    plain, annotated = played(plan)[0], played(replace(plan, annotate=True))[0]
    for bare, record in zip(plain, annotated, strict=True):
        kept = record["meta"].pop("moves")
        assert record == bare and len(kept) == len(record["moves"])
        assert {tuple(each) for each in kept} == {("seconds", "win", "margin"), ("seconds", "cp")}


def test_a_folder_notes_its_build_and_says_when_another_resumes_it(tmp_path, monkeypatch):
    match = {"game": "hextol", "agents": ["mcts:nodes=2", "random"], "rounds": 2, "out": tmp_path}
    assert tournament.run(**match).warnings == [] == tournament.run(**match).warnings
    [first] = json.loads((tmp_path / "tournament.json").read_text())["builds"]
    assert first["evaluators"] == {"mcts:nodes=2": "network"}
    (tmp_path / "games.jsonl").write_bytes(games_in(tmp_path).splitlines(keepends=True)[0])
    monkeypatch.setattr("search.builds.this_build", lambda: "9.9")
    for _ in range(2):
        [warning] = tournament.run(**match).warnings
        assert first["build"] in warning and "9.9" in warning
    builds = json.loads((tmp_path / "tournament.json").read_text())["builds"]
    assert [(each["first_game"], each["build"]) for each in builds] == [
        (1, first["build"]),
        (2, f"{version('hexsolve')} 9.9"),
    ]


def test_the_first_releases_folder_says_so_when_it_resumes(tmp_path):
    folder = shutil.copytree(HERE / "format-1", tmp_path / "old")
    agents = "greedy:label=Grün", "mcts:nodes=10"
    match = (
        "tournament",
        "hextol",
        *agents,
        "-o",
        "pool_size=5",
        "--rounds",
        3,
        "--sprt",
        "0,10",
        "--out",
        folder,
    )
    status, out, _ = run(*match)
    assert status == 0 and "an earlier build" in out
