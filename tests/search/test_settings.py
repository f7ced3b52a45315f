import json
from dataclasses import fields, replace
from pathlib import Path

import pytest

import hexcore
import search
from benchmarks.profiles import RULE_SETS, deal
from search.agents import Engine, parse_spec
from search.settings import SETTING_NAMES, TUNED_FILE, Settings, checked_changes, headings_for
from tests.cli.running import refusal, run

STATE = hexcore.new_game("hextol", seed=3)


def ranked(**settings):
    return search.analyze(STATE, nodes=300, searcher="mcts", seed=1, settings=settings).moves


def test_a_setting_changes_the_search_and_only_its_own_searcher():
    standard = ranked()
    assert ranked(exploration=50) != standard
    assert ranked(exploration="50") == ranked(exploration=50)
    assert ranked() == standard


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"explration": 1}, "did you mean 'exploration'"),
        ({"exploration": -1}, "exploration: it must be a number from 0 to 100"),
        ({"exploration": float("nan")}, "exploration: it must be a number"),
        ({"exploration": True}, "exploration: it must be a number"),
        ({"exploration": "a lot"}, "'a lot' is not a number"),
        ({"expand_after": 1.5}, "whole number"),
        ({"playout_choices": 10**9}, "from 1 to 100"),
        ({"open_searcher": "solver"}, "mcts or alphabeta"),
        ("exploration=1", "must map names to values"),
    ],
)
def test_a_bad_setting_is_refused_before_any_search(settings, cause):
    with pytest.raises(ValueError, match=cause):
        search.Searcher(settings=settings)


@pytest.mark.parametrize("end", [0, 1])
@pytest.mark.parametrize("searcher", ["mcts", "alphabeta", "auto"])
def test_the_ends_of_every_range_give_a_legal_move_and_a_chance(searcher, end):
    for each in fields(Settings):
        if "range" in each.metadata:
            settings = {each.name: each.metadata["range"][end]}
            found = search.analyze(STATE, nodes=60, searcher=searcher, seed=1, settings=settings, memory=8)
            assert found.best_move in STATE.legal_moves()
            assert 0 <= found.moves[0].win <= 1


def test_the_tuned_settings_are_valid_and_each_changes_what_it_inherits():
    for tuned in json.loads(TUNED_FILE.read_text()).values():
        assert tuned.keys() <= RULE_SETS.keys()
        for rule_set in RULE_SETS:
            settings = Settings()
            for heading in dict.fromkeys(headings_for(deal(rule_set, 0).position.rules)):
                changes = tuned.get(heading, {})
                assert checked_changes(changes) == changes
                assert all(getattr(settings, name) != value for name, value in changes.items()), heading
                settings = replace(settings, **changes)


def test_the_manual_names_every_setting():
    manual = (Path(__file__).parents[2] / "docs/search.md").read_text()
    assert [name for name in SETTING_NAMES if f"`{name}`" not in manual] == []


def test_the_command_line_reaches_the_settings(tmp_path):
    file = tmp_path / "position.json"
    file.write_text(hexcore.dumps(STATE))
    command = ["analyze", str(file), "--nodes", "300", "--searcher", "mcts", "--seed", "1", "--json"]
    wins = [move["win"] for move in json.loads(run(*command, "--set", "Exploration = 50")[1])["moves"]]
    assert wins == [move.win for move in ranked(exploration=50)]
    assert "did you mean 'widening'" in refusal(*command, "--set", "wideing=2")


def test_an_agent_takes_settings_as_keys():
    assert parse_spec("mcts:nodes=200,exploration=1.0").options == {"nodes": 200, "exploration": 1.0}
    with pytest.raises(ValueError, match="did you mean 'exploration'"):
        parse_spec("mcts:explore=1.0")


def test_ugi_options_reach_the_settings():
    def score(*options):
        lines = []
        setup = [f"setoption name {option}" for option in ("Seed value 1", "Searcher value mcts", *options)]
        position = f"position fen {json.dumps(json.loads(hexcore.dumps(STATE)))}"
        Engine(lines.append).serve([*setup, position, "go nodes 300"])
        assert not any("error" in line for line in lines)
        return lines[-2].split()[3]

    assert score("Exploration value 50") != score()
    assert score("Exploration value 50", "exploration value auto") == score()
