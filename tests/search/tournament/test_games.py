import json
import threading
from collections import Counter

import pytest

import hexcore
from search import tournament
from search.tournament import _referee
from tests.search.tournament.helpers import descendants, games_in, plan_of, played, untimed

SETUPS = [
    *((game, 2, {}) for game in hexcore.GAMES),
    *((game, seats, {}) for game in ("hexomino", "heptalion") for seats in (3, 4)),
    ("hextol", 2, {"open_hands": True, "pool_size": 2, "min_pips": 2, "max_pips": 9}),
    ("hextad", 2, {"strict": False}),
    ("hextup", 2, {"sequential": True}),
    ("hexomino", 3, {"side": "colours", "min_pips": 1}),
    ("heptalion", 3, {"open_hands": False}),
]


def deal_of(record):
    return json.dumps({name: value for name, value in record.items() if name not in ("moves", "meta")})


@pytest.mark.parametrize(("game", "players", "options"), SETUPS)
def test_records_replay_and_do_not_depend_on_the_native_shortcut(game, players, options, monkeypatch):
    plan = plan_of(game, ["random", "greedy"], 3, players, **options)
    records, report = played(plan)
    assert report.games == len(records) == 3 * (2 if players == 2 else 2 * players)
    assert sum(each.score for each in report.standings) == pytest.approx(1)
    assert (report.pairings[0].pentanomial is None) == (players > 2)
    for record in records:
        state = hexcore.loads(json.dumps(record))
        assert vars(state.result()) == record["meta"]["result"]
        assert options.items() <= state.options.items()
    monkeypatch.setattr(_referee, "_QUICK_AGENTS", frozenset())
    assert played(plan)[0] == records


def test_margin_is_for_games_with_points():
    assert played(plan_of("heptalion", ["random", "greedy"]))[1].standings[0].margin is None
    assert played(plan_of("hextad", ["random", "greedy"], 3))[1].standings[0].margin > 0


def test_a_deal_depends_on_the_seed_and_round_alone():
    def deals(agents, rounds=3, seed=1):
        records = played(plan_of("hextol", agents, rounds, seed=seed))[0]
        return {(record["meta"]["round"], deal_of(record)) for record in records}

    three = deals(["random", "greedy"])
    assert len(three) == len({deal for _, deal in three}) == 3
    assert three == deals(["lookahead", "greedy", "greedy"]) < deals(["random", "greedy"], rounds=4)
    assert not three & deals(["random", "greedy"], seed=2)


@pytest.mark.parametrize(
    ("players", "gauntlet", "lineups"),
    [
        (2, False, "ab ba ac ca bc cb"),
        (2, True, "ab ba ac ca"),
        (3, True, "abb bab bba baa aba aab acc cac cca caa aca aac"),
    ],
)
def test_who_sits_where(players, gauntlet, lineups):
    plan = plan_of("heptalion", [f"random:label={name}" for name in "abc"], 2, players, gauntlet=gauntlet)
    seated = Counter("".join(record["meta"]["agents"]) for record in played(plan)[0])
    assert seated == Counter(2 * lineups.split())


def test_an_agent_is_handed_only_its_view(monkeypatch):
    views = []
    monkeypatch.setattr(
        "search.agents._baselines.lookahead_move", lambda view, _: views.append(view) or view.legal_moves()[0]
    )
    played(plan_of("hexomino", ["lookahead", "random"], players=3))
    assert len(views) > 50
    assert all(view == view.view(view.to_move) and not view.history for view in views)


def test_one_job_and_two_give_the_same_games(tmp_path):
    agents = ["mcts:nodes=20", "alphabeta:depth=1,nodes=200", "auto:nodes=20,memory=16"]
    before = descendants()
    one, two = (tournament.run("hextend", agents, 3, seed=5, jobs=n, out=tmp_path / str(n)) for n in (1, 2))
    assert games_in(tmp_path / "1") == games_in(tmp_path / "2")
    assert untimed(one) == untimed(two)
    assert one.games == 18 and not any(each.forfeits for each in one.standings)
    assert all(seconds > 0 for seconds in two.seconds_per_move.values())
    assert set(descendants()) <= set(before)


@pytest.mark.parametrize(("game", "seats"), [("hextol", 2), ("hexomino", 3), ("hexomino", 4)])
@pytest.mark.parametrize(("agents", "decision"), [(["greedy", "random"], "H1"), (["random", "greedy"], "H0")])
def test_sprt_stops_at_the_first_round_that_decides(tmp_path, game, seats, agents, decision):
    def match():
        return tournament.run(
            game, agents, 100_000, players=seats, seed=1, sprt=(0, 20), jobs=2, out=tmp_path
        )

    report = match()
    assert report.finished and report.sprt.decision == decision
    assert games_in(tmp_path).count(b"\n") == report.games
    earlier = played(plan_of(game, agents, report.rounds - 1, seats, sprt=tournament.Sprt(0, 20)))[1]
    assert earlier.sprt.decision is None
    assert match() == report


def test_progress_and_stopping():
    stop, seen = threading.Event(), []

    def progress(report):
        seen.append(report.games)
        if report.games:
            stop.set()

    report = tournament.run("hextol", ["random", "random"], 10**9, progress=progress, until=stop)
    assert not report.finished and report.games == seen[-1] > 0


def test_the_games_of_a_job_that_dies_are_played_again(tmp_path):
    before, killed = set(descendants()), []

    def kill_jobs(report):
        if not killed:
            killed.extend(each for each in set(descendants()) - before if "-P" in each.cmdline())
            for job in killed:
                job.kill()

    report = tournament.run("hextol", ["random", "greedy"], 300, seed=1, progress=kill_jobs)
    assert killed
    assert untimed(report) == untimed(played(plan_of("hextol", ["random", "greedy"], 300))[1])


def test_openspiel_plays():
    pytest.importorskip("pyspiel")
    report = played(plan_of("heptalion", ["openspiel:nodes=2", "random"]))[1]
    assert report.games == 2 and not any(each.forfeits for each in report.standings)
