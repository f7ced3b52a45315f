import json
import signal

import numpy as np
import pytest

import hexcore
import search
from tests.cli.running import refusal, run, spawn
from tests.hexcore.positions import fault
from tests.search.tournament.helpers import wait_for

TINY = ["selfplay", "hextol", "-o", "max_pips=3", "-o", "pool_size=3", "--nodes", 20]
BY_POSITION = ("observations", "game", "to_move", "actions", "values", "results")


def data_in(folder):
    shards = [dict(np.load(file)) for file in sorted(folder.glob("*.npz"))]
    names = (*BY_POSITION, "legal_actions", "visits")
    return {name: np.concatenate([shard[name] for shard in shards]).tolist() for name in names}


@pytest.mark.parametrize(("game", "players"), [("hextol", 2), ("hextwar2", 2), ("hexomino", 3)])
def test_a_shard(game, players, tmp_path):
    asked = "selfplay", game, "--players", players, "--games", 3, "--nodes", 30, "--out", tmp_path, "--json"
    [name] = json.loads(run(*asked)[1])["shards"]
    shard, batch = dict(np.load(tmp_path / name)), hexcore.Batch(game, 1, players)
    assert (shard["format"], shard["action_count"]) == (1, batch.masks.shape[1])
    assert tuple(shard["columns"]) == batch.columns and set(shard["game"]) == {0, 1, 2}
    assert shard["observations"].shape[1:] == batch.observations.shape[1:]
    assert len({len(shard[name]) for name in BY_POSITION}) == 1
    visits = np.full((len(shard["game"]), shard["action_count"]), -1, np.int16)
    visits[shard["legal_positions"], shard["legal_actions"]] = shard["visits"]
    rows = np.arange(len(visits))
    assert (visits[rows, shard["actions"]] > 0).all() and np.median(visits.clip(0).sum(axis=1)) == 30
    assert shard["observations"][rows, 0, batch.columns.index("is_seat_0") + shard["to_move"]].all()
    assert abs(shard["results"].sum(axis=1)).max() < 1e-6
    for number in range(3):
        own = shard["game"] == number
        by_seat = [np.roll(*each) for each in zip(shard["results"][own], shard["to_move"][own], strict=True)]
        assert (by_seat == by_seat[0]).all()
        assert abs(shard["values"][own][-1] - shard["results"][own][-1, 0]) < 0.5


def test_a_proven_move_has_all_the_visits():
    state = fault("quick-win")
    counts, win = search.Searcher().visit_counts(state, 500)
    assert (list(counts.values()), win) == ([500], 1)


def test_it_resumes_to_the_same_games_on_any_number_of_jobs(tmp_path):
    cut, whole = tmp_path / "cut", tmp_path / "whole"
    with spawn(*TINY, "--games", 10**6, "--seed", 1, "--out", cut) as process:
        wait_for(lambda: any(cut.glob("*.npz")))
        assert "in use" in refusal(*TINY, "--games", 1, "--out", cut)
        process.send_signal(signal.SIGINT)
        assert "plays the rest" in process.communicate()[0] and process.returncode == 130
    games = data_in(cut)["game"][-1] + 6
    assert run(*TINY, "--games", games, "--out", cut)[0] == 0
    assert run(*TINY, "--games", games, "--seed", 1, "--jobs", 2, "--out", whole)[0] == 0
    assert data_in(cut) == data_in(whole)
    assert "seed: 1, not 2" in refusal(*TINY, "--games", games, "--seed", 2, "--out", cut)
    assert "nodes: 20, not 9" in refusal(*TINY, "--games", games, "--nodes", 9, "--out", cut)
    min(cut.glob("*.npz")).unlink()
    assert "game 0 should come next" in refusal(*TINY, "--games", games, "--out", cut)
    (whole / "selfplay.json").write_text('{"format": 2}')
    assert "upgrade" in refusal(*TINY, "--games", games, "--out", whole)


@pytest.mark.slow
def test_on_a_cluster(tmp_path):
    distributed = pytest.importorskip("distributed")
    local = {"n_workers": 1, "processes": False, "host": "127.0.0.1", "protocol": "tcp"}
    with distributed.LocalCluster(**local, dashboard_address="127.0.0.1:0") as cluster:
        for name, venue in ("far", ["--scheduler", cluster.scheduler_address]), ("near", []):
            assert run(*TINY, "--games", 5, "--seed", 1, "--out", tmp_path / name, *venue)[0] == 0
    assert data_in(tmp_path / "far") == data_in(tmp_path / "near")
