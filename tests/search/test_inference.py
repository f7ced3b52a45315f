import itertools
import json
import random

import pytest

import hexcore
import search
from hexcore.inference import Beliefs, _reading
from hexcore.native import bridge
from hexcore.state import steps_of
from search.coach import review
from search.searcher import SEARCHERS
from tests.hexcore.positions import deal, fault, fields, load, played

SOFT = {"inference_floor": 0.1}


def answer(state, searcher="auto", **more):
    return search.analyze(state, nodes=600, searcher=searcher, seed=3, **more).as_json() | {"seconds": None}


def twin_of(truth, seat, rng):
    """The same moves from another deal, in which another seat holds and draws other tiles; or None."""
    start, record = truth.at(0), truth.view(seat, history=True)
    for _ in range(200):
        position = fields(start)
        hand = position["hands"][(seat + 1) % truth.players]
        spare = position["hands"][(seat + 2) % truth.players] if truth.game == "heptalion" else None
        spare = spare or position.get("boneyard") or position["boneyards"][1 - seat]
        one, other = rng.randrange(len(hand)), rng.randrange(len(spare))
        hand[one], spare[other] = spare[other], hand[one]
        twin = load(position)
        try:
            for entry in truth.history:
                twin.play(entry if twin.to_move == seat else entry.partition("+")[0])
        except hexcore.MoveError:
            continue
        if twin.view(seat, history=True).history == record.history and twin.hands != truth.hands:
            return twin
    return None


@pytest.mark.parametrize("searcher", SEARCHERS)
@pytest.mark.parametrize("setup", ["hextol", "hextend", "hextup", "hextwar1", "hexomino", "heptalion-3"])
def test_records_that_look_the_same_to_the_mover_give_the_same_analysis(setup, searcher):
    games = (played(setup, seed, 7) for seed in itertools.count())
    pairs = ((truth, twin_of(truth, truth.to_move, random.Random(1))) for truth in games)
    truth, twin = next(
        (truth, twin)
        for truth, twin in pairs
        if twin and (setup != "hextend" or "draw+" in str(truth.history))
    )
    record = truth.view(truth.to_move, history=True)
    alike = [truth, twin, record, hexcore.loads(hexcore.dumps(record, record=True))]
    answers = [answer(state, searcher, settings=SOFT) for state in alike]
    assert all(other == answers[0] for other in answers)


def test_what_a_searcher_remembers_of_earlier_moves_changes_no_belief():
    state, searcher = played("hexomino", 1, 12), search.Searcher(settings=SOFT)
    for ply in range(0, 12, 2):
        searcher.analyze(state.up_to(ply), nodes=20)
    searcher._rng = search.Searcher(seed=5)._rng
    fresh = search.Searcher(seed=5, settings=SOFT)
    assert searcher.analyze(state, nodes=20).hands == fresh.analyze(state, nodes=20).hands


def test_the_hands_are_reported_and_inference_can_be_turned_off():
    state = fault("forced-draw")
    own, other = answer(state)["hands"]
    assert own is None and sum(other.values()) == pytest.approx(state.hands[1], abs=0.01)
    assert sum(other[tile] for tile in ("05", "13", "14", "16", "22")) < 1
    plain = answer(state, infer=False)
    assert plain == answer(state.view(0))
    assert set(plain["hands"][1].values()) == {round(9 / 14, 4)}
    assert answer(deal("heptalion", 1))["hands"] == [None, None]


@pytest.mark.parametrize("threads", [1, 2])
def test_every_thread_deals_only_what_the_record_allows(threads):
    state, searcher = fault("forced-draw"), search.Searcher(threads=threads)
    searcher.analyze(state, nodes=10)
    fitting = sum(1 << state.position.rules.names.index(tile) for tile in ("05", "13", "14", "16", "22"))
    for evaluator, seed in itertools.product(searcher._evaluators, range(200)):
        bridge.redeal(evaluator.game, seed)
        assert (bridge.tiles_held(evaluator.game)[0][1] & fitting).bit_count() <= 1
    searcher.analyze(state.view(0), nodes=10)
    assert searcher._evaluators[0].game.dealer is None


def test_a_tile_that_would_have_scored_more_is_less_likely_but_not_ruled_out():
    gaps = []
    for seed in range(6):
        truth = played("hexomino", seed, 20)
        record = truth.view(1 - truth.to_move, history=True)
        points = {}
        for move in filter(lambda move: move.kind == "place", record.legal_moves()):
            tile = "".join(map(str, sorted(move.values)))
            points[tile] = max(points.get(tile, (0, "")), (record.points(move), move))
        worst, *_, best = sorted(points, key=points.get)
        record.play(points[worst][1])
        hard, soft = (
            answer(record, settings={"inference_floor": floor})["hands"][truth.to_move] for floor in (1, 0.1)
        )
        assert soft[best] > 0 or not hard[best]
        gaps.append(hard[best] - soft[best])
    assert sum(gaps) / len(gaps) > 0.03


def test_a_record_that_contradicts_itself_is_analysed_with_a_warning():
    found = search.analyze(fault("wrong-reveal"), nodes=50)
    assert found.best_move and list(found.warnings) == fault("wrong-reveal").warnings() != []
    assert json.loads(json.dumps(found.as_json()))["warnings"] == found.warnings


def test_a_review_judges_each_move_on_its_players_record(monkeypatch):
    state, lengths, analyze = played("hextend", 1, 4), set(), search.Searcher.analyze

    def noting(self, state, *limits, **more):
        lengths.add(len(state.history))
        return analyze(self, state, *limits, **more)

    monkeypatch.setattr(search.Searcher, "analyze", noting)
    review(state, search.Searcher(seed=1), nodes=40)
    assert lengths == {0, 1, 2, 3}


def test_a_searcher_reads_each_entry_once_and_notices_a_changed_one(monkeypatch):
    state = hexcore.new_game("hexomino", players=3, seed=1)
    while sum(move.startswith("swap") for move in state.history) < 2:
        state.play(state.legal_moves()[0])
    read, clues_of = [], _reading._clues_of
    monkeypatch.setattr(_reading, "_clues_of", lambda ply, *step: read.append(ply) or clues_of(ply, *step))
    searcher, seat = search.Searcher(seed=1, settings={"inference_seconds": 1}), state.to_move

    def plies_read():
        read.clear()
        searcher.analyze(state, nodes=20, top=1)
        return set(read)

    assert plies_read() and not plies_read()
    fork = len(state.history)
    for choice in (0, -1):
        state = state.up_to(fork)
        while len(state.history) == fork or state.to_move != seat:
            state.play(state.legal_moves()[choice])
        assert min(plies_read()) in range(fork, len(state.history))


def test_a_very_long_record_is_read_only_from_near_its_end():
    state = fault("long-record").up_to(2201)
    beliefs = Beliefs(steps_of(state), state.position)
    assert not beliefs.warnings and 2000 < min(block.ply for block in beliefs.blocks(0)) < 2150
    lacked = state.position.rules.names_of(beliefs.blocks(0)[-1].tiles)
    chances = search.analyze(state, nodes=50, seed=1).hands[0]
    assert lacked and sum(chances[tile] for tile in lacked) <= 1
