import json
import re
import sys
import threading
from collections import Counter
from itertools import groupby
from statistics import fmean, pstdev

import pytest

import hexcore
import search
from search.evaluation._choice import WEIGHTS
from search.study._statistics import Statistics, statistics_of
from tests.cli.running import refusal, run
from tests.cli.terminal import CTRL_C, on_terminal
from tests.search.tournament.helpers import games_in, records_in

SWEEP = "study", "hextad", "-o", "max_pips=3,4", "-o", "pool_size=3", "--rounds", 12, "--nodes", 3
BOARDS = {"a<b>.txt": "0123\n4560\n1234\n5601\n", "b.txt": "0011\n2233\n4455\n6601\n"}


@pytest.fixture(scope="module")
def swept(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    status, out, err = run(*SWEEP, "--seed", 1, "--json", "--out", folder)
    assert (status, err) == (0, "")
    return folder, json.loads(out)


def games_of(folder):
    return [hexcore.loads(line) for line in games_in(folder).splitlines()]


def first_share(games):
    return fmean((g.at(0).to_move in g.result().winners) / len(g.result().winners) for g in games)


def test_the_figures_are_those_of_the_games(swept):
    folder, found = swept
    assert [each["options"] for each in found["variants"]] == [
        {"max_pips": n, "pool_size": 3} for n in (3, 4)
    ]
    for number, variant in enumerate(found["variants"], 1):
        games = games_of(folder / f"variant-{number}" / "self-play")
        positions = [[game.at(ply) for ply in range(len(game.history))] for game in games[::2]]
        margins = [g.result().scores[g.at(0).to_move] - g.result().scores[1 - g.at(0).to_move] for g in games]
        leads = [
            [a > b for a, b in [*(each.scores for each in own), game.result().scores] if a != b]
            for own, game in zip(positions, games[::2], strict=True)
        ]
        expected = {
            "tie_rate": margins.count(0) / 24,
            "moves": fmean(len(game.history) for game in games),
            "choices": fmean(len(each.legal_moves()) for own in positions for each in own),
            "margin": fmean(margins),
            "margin_spread": pstdev(margins),
            "lead_changes": fmean(max(0, len([*groupby(lead)]) - 1) for lead in leads),
        }
        assert {name: variant[name] for name in expected} == pytest.approx(expected)
        assert variant["turn_order"][0]["share"] == pytest.approx(first_share(games))
        assert variant["luck_low"] <= variant["luck"] <= variant["luck_high"]
        skill = [
            (r["meta"]["agents"].index("deeper") in r["meta"]["result"]["winners"])
            / len(r["meta"]["result"]["winners"])
            for r in records_in(folder / f"variant-{number}" / "skill")
        ]
        assert variant["skill_low"] < variant["skill"] == pytest.approx(fmean(skill))


def test_the_fair_start_is_checked_by_playing_with_it(swept):
    folder, found = swept
    variant = found["variants"][1]
    tries = [games_of(each) for each in folder.glob("variant-2/head-start-*")]
    [games] = [own for own in tries if own[0].at(0).scores[1 - own[0].at(0).to_move] == variant["fair_start"]]
    assert variant["fair_start_check"]["share"] == pytest.approx(first_share(games))
    lead = variant["turn_order"][0]["share"] - 0.5
    assert variant["fair_start"] * lead > 0 and abs(first_share(games) - 0.5) < abs(lead)


def test_it_resumes_to_the_same_findings_and_refuses_other_settings(swept):
    folder, found = swept
    cut = folder / "variant-2" / "skill" / "games.jsonl"
    cut.write_bytes(cut.read_bytes()[:999])
    assert json.loads(run(*SWEEP, "--json", "--jobs", 2, "--out", folder)[1]) == found
    out = run(*SWEEP, "--out", folder)[1]
    assert all(
        words in out
        for words in ("Is it fair?", "Is it lively?", "Skill or luck?", "max_pips=4, pool_size=3")
    )
    assert "different settings (rounds" in refusal(*SWEEP, "--rounds", 13, "--out", folder)
    page = (folder / "report.html").read_text()
    assert page.count("<section><svg") == 5 and not any(mark in page for mark in ("<script", "src=", "href="))


def test_heptalion_is_solved_on_each_board(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, board in BOARDS.items():
        (tmp_path / name).write_text(board)
    arguments = (
        "study",
        "heptalion",
        "-o",
        f"board={','.join(BOARDS)}",
        "--rounds",
        10,
        "--nodes",
        1,
        "--seed",
        1,
    )
    found = json.loads(run(*arguments, "--json", "--out", "out")[1])
    for number, (variant, board) in enumerate(zip(found["variants"], BOARDS.values(), strict=True), 1):
        starts = [game.at(0) for game in games_of(tmp_path / f"out/variant-{number}/self-play")]
        wins = [search.solve(start, memory=8).outcome == "win" for start in starts]
        assert variant["turn_order"][0]["share"] == pytest.approx(fmean(wins)) and len(wins) == 10
        assert (variant["solved"], variant["fair_start"], variant["options"]["board"]) == (
            True,
            None,
            board.split(),
        )
    assert "cannot be told apart" in run(*arguments, "--out", "out")[1]
    assert "a<b>" not in (page := (tmp_path / "out/report.html").read_text()) and "a&lt;b&gt;" in page


def test_more_seats_have_no_fair_start():
    [variant] = json.loads(
        run("study", "heptalion", "--players", 3, "--rounds", 2, "--nodes", 1, "--json")[1]
    )["variants"]
    assert sum(each["share"] for each in variant["turn_order"]) == pytest.approx(1)
    assert (variant["solved"], variant["fair_start"], variant["lead_changes"]) == (False, None, None)


@pytest.mark.parametrize(
    ("pairs", "luck"),
    [
        ([(0, 0), (1, 1)], 1),
        ([(0, 0), (0, 1), (1, 0), (1, 1)], 0),
        ([(0, 0), (1, 1)] * 3 + [(0, 1), (1, 0)], 0.5),
        ([(0, 0)], None),
    ],
)
def test_luck_is_how_much_the_deal_fixes(pairs, luck, tmp_path):
    record = json.loads(hexcore.dumps(hexcore.new_game("heptalion", seed=1))) | {"moves": []}
    results = [{"scores": [0, 0], "winners": [winner]} for pair in pairs * 100 for winner in pair]
    (tmp_path / "games").write_text(
        "".join(json.dumps(record | {"meta": {"result": r}}) + "\n" for r in results)
    )
    stopped = threading.Event()
    stopped.set()
    assert statistics_of(
        tmp_path / "games", len(results) // 2, 2, stopped
    ).deals.luck().value == pytest.approx(luck, abs=0.01)


@pytest.mark.parametrize(
    ("margins", "points"), [([0] * 9 + [3], 0), ([2, 5, 9, 20], 6), ([-4, -4, -3, -9], -4)]
)
def test_the_points_that_even_some_games(margins, points):
    assert Statistics(margins=Counter(margins)).evening_points() == points


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "pool_size=3,99"], "pool_size must be"),
        (["-o", "pool_size=3,"], "empty value"),
        (["-o", "pool=3"], "not an option"),
        (["--nodes", 5, "--time", 1], "not both"),
        (["--evaluator", "absent.npz"], "absent.npz"),
        (["--train-minutes", 0], "--train-minutes"),
        (["--train-minutes", 1, "--evaluator", WEIGHTS / "hextol.json"], "is not a network"),
        (["--train-minutes", 1, "--evaluator", WEIGHTS / "hextad.npz"], "hextad"),
        (["--out", __file__], "is a file"),
    ],
)
def test_bad_input_is_refused_before_any_game(arguments, message):
    assert message in refusal("study", "hextol", "--rounds", 10**6, *arguments)


def test_training_without_pytorch_is_refused_before_any_work(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    line = refusal("study", "hextol", "--rounds", 1, "--train-minutes", 1, "--out", tmp_path / "out")
    assert "pip install '.[train]'" in line and not (tmp_path / "out").exists()


def test_the_sample_games_are_the_middle_ones_of_each_third(swept):
    folder, _ = swept
    page = (folder / "report.html").read_text()
    for number, part in enumerate(page.split("<details open>")[1:], 1):
        games = games_of(folder / f"variant-{number}" / "self-play")[::2]
        margins = [g.result().scores[g.at(0).to_move] - g.result().scores[1 - g.at(0).to_move] for g in games]
        shown = [int(each) - 1 for each in re.findall(r"<h3>Round (\d+)", part)]
        assert [margins[each] for each in shown] == sorted(margins)[2::4]
        assert re.findall(r"<li>seat \d: ([^<]+)", part) == [move for n in shown for move in games[n].history]
        assert part.count("<figure><svg") == 9
    assert number == 2


def test_ctrl_c_reports_what_there_is():
    with on_terminal("study", "hextol", "--rounds", 10**6, "--nodes", 1) as terminal:
        terminal.expect("self-play")
        terminal.type(CTRL_C)
        terminal.expect("stopped before its end")
        assert terminal.status() == 130
