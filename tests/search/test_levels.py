"""The ten levels. Their strength is for `benchmarks.matches levels` to measure."""

import json
import random
from statistics import fmean

import pytest

import hexcore
import search
from hexcore.native import bridge, own_game
from search import tournament
from search.evaluation import EvaluatorChoice
from search.levels import LADDERS_FILE, MOST_SKILL, TOP_LEVEL, ladder_for
from tests.cli.commands.test_engine import position, replies
from tests.hexcore.positions import SETUPS, deal, fault, played, random_game


def after(state, move):
    state = state.copy()
    state.play(move)
    return state


def wins_in_one_turn(state, move):
    later, seat = after(state, move), state.to_move
    if result := later.result():
        return result.winners == [seat]
    return move.kind == "step" and any(wins_in_one_turn(later, take) for take in later.legal_moves())


@pytest.mark.parametrize("setup", SETUPS)
def test_a_level_plays_legally_from_the_movers_view_and_repeats(setup):
    state = played(setup, 1, 4)
    twin = state.view(state.to_move).sample(2)
    for level in 1, 4, 7:
        move = search.choose(state, level=level, seed=level)
        assert move in state.legal_moves()
        assert (
            move
            == search.choose(twin, level, level)
            == search.choose(state.view(state.to_move), level, level)
        )


def test_seeds_differ():
    assert len({search.choose(played("hextad", 1, 4), 2, seed) for seed in range(10)}) > 3


def test_from_level_4_a_win_in_one_is_taken_and_below_it_may_be_overlooked():
    state = fault("win-in-one")
    wins = {move for move in state.legal_moves() if wins_in_one_turn(state, move)}
    assert len(wins) == 15
    assert {search.choose(state, level, seed) for level in range(4, 10) for seed in range(5)} <= wins
    assert search.choose(state, 10) in wins
    assert {search.choose(state, 1, seed) for seed in range(40)} - wins


@pytest.mark.parametrize("setup", ["hextol", "hextad", "hextwar1", "hextwar2", "heptalion"])
def test_a_win_is_taken_in_every_kind_of_game_and_a_step_is_half_a_turn(setup):
    met = 0
    for seed in range(200):
        whole = played(setup, seed, 1000)
        for state in map(whole.at, range(len(whole.history) - 3, len(whole.history))):
            wins = [move for move in state.legal_moves() if wins_in_one_turn(state, move)]
            if 0 < len(wins) < len(state.legal_moves()) and not state.view(state.to_move).unknowns():
                met += 1
                assert all(search.choose(state, 4, each) in wins for each in range(3))
        if met >= 3:
            return
    pytest.fail("no position had a win to miss")


def test_higher_levels_play_likelier_moves_and_a_middling_one_plays_no_absurd_move():
    likelier = {level: [] for level in (1, 4, 7)}  # than the move chosen, as a share of all
    for seed in range(3):
        for state in random_game(deal("hextad", seed), seed):
            if len(state.legal_moves()) < 50:
                continue
            game = own_game(state.view(state.to_move).position)
            codes, model = bridge.legal_codes(game), EvaluatorChoice(None).model_for(game.rules)
            texts = [bridge.text_of(game, code) for code in codes]
            priors = dict(zip(texts, model.evaluator_for(game).priors_of(codes), strict=True))
            for level, own in likelier.items():
                chosen = priors[search.choose(state, level, seed)]
                own.append(fmean(prior > chosen for prior in priors.values()))
    assert fmean(likelier[1]) > fmean(likelier[4]) > fmean(likelier[7]) > 0
    assert max(likelier[7]) < 0.25 < max(likelier[1])


def test_every_ladder_climbs_and_other_rules_take_their_games():
    ladders = json.loads(LADDERS_FILE.read_text())
    assert ladders.keys() >= set(hexcore.GAMES)
    for ladder in ladders.values():
        assert (
            len(ladder) == TOP_LEVEL - 1
            and ladder == sorted(ladder)
            and 0 < ladder[0] < ladder[-1] < MOST_SKILL
        )
    assert list(ladder_for(hexcore.new_game("hexomino", 3, min_pips=1).position.rules)) == ladders["hexomino"]


@pytest.mark.parametrize("level", [0, 11, 2.5, "hard", None, True])
def test_what_is_no_level_is_refused(level):
    with pytest.raises(ValueError, match="is not a level; use a whole number from 1 to 10"):
        search.choose(deal("hextol", 1), level)


def test_there_must_be_a_move_to_choose():
    with pytest.raises(hexcore.MoveError, match="the game is over"):
        search.choose(played("hextol", 1, 1000), 3)
    state = deal("hextol", 1)
    with pytest.raises(hexcore.UnknownTilesError):
        search.choose(state.view(1 - state.to_move), 3)


def test_ugi_plays_the_same_move_whatever_the_limits():
    state, rng = played("hextad", 1, 3), random.Random(1)
    assert "option name Level type spin default 10 min 1 max 10" in replies("ugi")
    for level in 2, 8:
        seed = rng.randrange(1000)
        options = f"setoption name Level value {level}", f"setoption name Seed value {seed}"
        answers = replies(*options, position(state), "go movetime 50000", "go infinite", "stop")
        assert answers[0] == f"bestmove {search.choose(state, level, seed)}" and len(answers) == 2
    assert "Level must be from 1 to 10" in replies("setoption name Level value 11")[0]


def test_in_a_tournament_the_higher_level_wins_and_a_seed_repeats():
    first, second = (
        tournament.run("hextol", ["auto:level=6", "auto:level=1"], 10, seed=1).pairings[0] for _ in range(2)
    )
    assert first == second and first.score > 0.7


@pytest.mark.parametrize(
    ("agent", "words"),
    [
        ("auto:level=3,time=1", "leave out level= or time="),
        ("auto:level=10,nodes=5", "leave out level= or nodes="),
        ("auto:level=0", "not a level"),
        ("mcts:level=3", "not a key of mcts"),
    ],
)
def test_an_agent_with_a_level_takes_no_limit(agent, words):
    with pytest.raises(tournament.TournamentError, match=words):
        tournament.run("hextol", [agent, "random"], 1)
