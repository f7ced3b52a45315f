import itertools
import json
import sys

import pytest

import hexcore
from hexcore.common import MissingExtraError
from search.agents import _openspiel_bot
from search.agents._openspiel_bot import make_bot

pytest.importorskip("pyspiel", reason="the openspiel extra is not installed")

from open_spiel.python.algorithms import ismcts

from benchmarks.peers import hex_simulations_per_second

SETUPS = [(game, 2, {}) for game in hexcore.GAMES] + [
    ("hexomino", 4, {}),
    ("hextend", 2, {"open_hands": True}),
    ("heptalion", 3, {}),
    ("heptalion", 4, {"open_hands": False}),
]


def opening(game, **options):
    state = hexcore.new_game(game, seed=1, **options)
    return state.view(state.to_move)


@pytest.fixture
def simulations(monkeypatch):
    """Gains an entry for each simulation of the information-set bot."""
    counted, sample = [], ismcts.ISMCTSBot.sample_root_state

    def counting(bot, state):
        counted.append(sample(bot, state))
        return counted[-1]

    monkeypatch.setattr(ismcts.ISMCTSBot, "sample_root_state", counting)
    return counted


@pytest.mark.parametrize(("game", "players", "options"), SETUPS)
@pytest.mark.slow
def test_the_bots_play_a_whole_game_from_views(game, players, options):
    bots = itertools.cycle([make_bot({"nodes": "2", "bot": bot}) for bot in ("auto", "mcts", "ismcts")])
    state = hexcore.new_game(game, players, seed=1, **options)
    while moves := state.legal_moves():
        move = next(bots)(state.view(state.to_move), len(state.history))
        assert move in moves
        state.play(move)


@pytest.mark.parametrize("bot", ["mcts", "ismcts"])
def test_a_bot_takes_a_win(bot):
    options = {"max_pips": 2, "pool_size": 1, "open_hands": True}
    board, hands = ["00@0,0:1,0", "01@2,0:3,0", "00@-1,0:-2,0", "01@-3,0:-4,0"], [["12"], ["12"]]
    fields = {"game": "hextup", "options": options, "board": board, "owners": [0, 0, 1, 1], "hands": hands}
    view = hexcore.loads(json.dumps(fields)).view(0)
    wins = [
        move for move in view.legal_moves() if move.cells[0][0] > 0
    ]  # after the rest, the other seat wins
    assert len(wins) == len(view.legal_moves()) / 2
    choose = make_bot({"nodes": "600", "bot": bot})
    assert all(choose(view, seed) in wins for seed in range(3))


@pytest.mark.parametrize("bot", ["mcts", "ismcts"])
def test_a_choice_depends_on_the_view_and_the_seed_alone(bot):
    choose, view = make_bot({"nodes": "6", "bot": bot}), opening("hextol")
    assert choose(view, 1) == choose(view.sample(1), 1) == choose(view.sample(2), 1)
    assert len({choose(view, seed) for seed in range(4)}) > 1


def test_auto_samples_hands_only_where_they_are_hidden(simulations):
    choose = make_bot({"nodes": "7"})
    choose(opening("hextol", open_hands=True), 1)
    assert not simulations
    choose(opening("hextol"), 1)
    assert len(simulations) == 7


def test_the_information_set_bot_stops_by_the_clock(simulations, monkeypatch):
    monkeypatch.setattr(_openspiel_bot, "perf_counter", lambda: len(simulations))
    make_bot({"time": "5"})(opening("hextol"), 1)
    assert len(simulations) == 5


@pytest.mark.parametrize("bot", ["mcts", "ismcts"])
@pytest.mark.parametrize("limit", [{"time": "1e-9"}, {"time": "0.05"}, {"nodes": "1"}])
def test_any_budget_gives_a_legal_move(bot, limit):
    view = opening("hextad")
    assert make_bot({**limit, "bot": bot})(view, 1) in view.legal_moves()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"tmie": "1"}, "did you mean 'time'"),
        ({"bot": "cfr"}, "not a bot"),
        ({"time": "1", "nodes": "5"}, "not both"),
        *(({"time": text}, "above 0") for text in ("0", "-1", "nan", "inf", "soon", "")),
        *(({"nodes": text}, "whole number") for text in ("1.5", "1e12")),
    ],
)
def test_bad_options_are_refused(options, words):
    with pytest.raises(ValueError, match=words):
        make_bot(options)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "open_spiel.python.algorithms.ismcts", None)
    with pytest.raises(MissingExtraError, match="'openspiel' extra"):
        make_bot({})


def test_the_hex_peer_runs():
    assert hex_simulations_per_second(0.05) > 0
