import itertools
import random
from collections import Counter

import pytest

import hexcore
from hexcore.inference import Beliefs
from hexcore.inference._evidence import _mistaken_plies
from hexcore.state import follow, steps_of
from tests.hexcore.inference.enumeration import exact_hands
from tests.hexcore.positions import SETUPS, deal, fault, fields, load, random_game

SMALL = {"max_pips": 3, "pool_size": 2}


def late_hexomino(players, seed):
    """Seat 0 holds most of what is left, so that the others have few possible hands and are often blocked."""
    for state in random_game(hexcore.new_game("hexomino", players, seed), seed):
        if len(state.position.layout.board) == 30:
            break
    position = fields(state)
    tiles = [*itertools.chain(*position["hands"]), *position["boneyard"]]
    others = [tiles[2 * seat : 2 * seat + 2] for seat in range(players - 1)]
    return load(position, hands=[tiles[8:], *others], boneyard=tiles[2 * players - 2 : 8])


def late_heptalion(players, seed):
    for state in random_game(hexcore.new_game("heptalion", players, seed, open_hands=False), seed):
        if sum(state.position.holdings.counts[1:]) <= 11:
            break
    return state.at(len(state.history))


STARTS = {
    "hextol": lambda seed: hexcore.new_game("hextol", seed=seed, **SMALL),
    "hextend": lambda seed: hexcore.new_game("hextend", seed=seed, **SMALL),
    "hextvi": lambda seed: hexcore.new_game("hextvi", seed=seed, max_pips=4, pool_size=2),
    "hextup": lambda seed: hexcore.new_game("hextup", seed=seed, max_pips=3, pool_size=1),
    "hextwar1": lambda seed: hexcore.new_game("hextwar1", seed=seed, **SMALL),
    "hexomino": lambda seed: late_hexomino(2, seed),
    "hexomino-3": lambda seed: late_hexomino(3, seed),
    "hexomino-4": lambda seed: late_hexomino(4, seed),
    "heptalion-3": lambda seed: late_heptalion(3, seed),
    "heptalion-4": lambda seed: late_heptalion(4, seed),
}


def telling_record(name, first_seed):
    """Seat 0's, some moves after another seat was blocked, when more than one deal is still possible."""
    for seed in itertools.count(first_seed):
        truth, found = STARTS[name](seed), None
        if truth.position.layout.out:
            continue
        for _ in itertools.islice(random_game(truth, seed), 10):
            record = truth.view(0, history=True)
            is_telling = {"draw", "pass", "swap"} & set(record.history[:-1])
            if is_telling and None in record.position.holdings.hands and not record.is_over():
                found = record
        if found and 1 < len(exact := exact_hands(found)) < 400:
            return found, exact


def beliefs_of(record):
    return Beliefs(steps_of(record), record.position)


@pytest.mark.parametrize("first_seed", [0, 1000])
@pytest.mark.parametrize("name", STARTS)
@pytest.mark.slow
def test_samples_match_full_enumeration(name, first_seed):
    record, exact = telling_record(name, first_seed)
    samples = 1500
    counts = Counter(tuple(map(frozenset, record.sample(seed).hands)) for seed in range(samples))
    assert counts.keys() <= exact.keys()
    assert {hands for hands, chance in exact.items() if chance * samples > 12} <= counts.keys()
    surprise = sum(
        (counts[hands] - chance * samples) ** 2 / (chance * samples) for hands, chance in exact.items()
    )
    assert surprise < len(exact) + 5 * (2 * len(exact)) ** 0.5

    names = record.position.rules.names
    for seat, chances in enumerate(beliefs_of(record).chances(40_000, 1)):
        assert (chances is None) == isinstance(record.hands[seat], list)
        for tile, chance in (chances or {}).items():
            true = sum(each for hands, each in exact.items() if names[tile] in hands[seat])
            assert chance == pytest.approx(true, abs=0.025 if true else 0)


@pytest.mark.parametrize("name", ["hextol", "hextend", "hexomino"])
def test_every_deal_is_listed_with_its_chance(name):
    record, exact = telling_record(name, 0)
    chances, rules = Counter(), record.position.rules
    for hands, _, chance in beliefs_of(record).every_deal(30_000, 20_000, 1):
        chances[tuple(frozenset(rules.names_of(hand)) for hand in hands)] += chance
    assert chances == pytest.approx(exact, abs=0.025)
    assert beliefs_of(record).every_deal(1, 100, 1) == []


def test_after_two_forced_draws_a_seat_holds_one_fitting_tile_at_most():
    state = fault("forced-draw")
    fitting = {"05", "13", "14", "16", "22"}
    assert {len(fitting & set(state.sample(seed).hands[1])) for seed in range(300)} == {0, 1}
    assert state.warnings() == []
    alone = state.at(len(state.history))
    assert max(len(fitting & set(alone.sample(seed).hands[1])) for seed in range(50)) > 1


def test_a_reveal_that_contradicts_a_block_names_it():
    first, second = fault("wrong-reveal").warnings()
    assert first.startswith("moves[0]: draw: seat 1 could not have been blocked")
    assert second.startswith("moves[1]: draw: seat 1 could not have been blocked")


@pytest.mark.parametrize("setup", ["hextend", "hextvi", "hextol", "hexomino", "hexomino-colours"])
def test_one_false_block_costs_one_move_of_evidence(setup):
    caught = 0
    for seed in range(12):
        record = with_a_false_block(deal(setup, seed), random.Random(seed))
        warnings = record.warnings()
        assert len(warnings) <= 1
        caught += len(warnings)
        hexcore.loads(hexcore.dumps(record.sample(seed)))
    assert caught


def with_a_false_block(truth, rng):
    """Seat 0's record up to seat 1's reveal, two moves after it drew or swapped when it could have placed."""
    record, moves_left = truth.view(0), None
    while moves_left != 0 and not truth.is_over():
        blocked = [move for move in record.legal_moves() if move in ("draw", "swap")]
        if truth.to_move == 1 and blocked and moves_left is None and truth.legal_moves()[0].kind == "place":
            moves_left, position = 2, fields(truth)
            record.play(blocked[0])
            hand, yard = position["hands"][1], position["boneyard"]
            hand.append(yard.pop(0))
            yard += [hand.pop(0)] if blocked == ["swap"] else []
            truth = load(position, scores=record.scores, to_move=record.to_move)
        else:
            record, truth = follow(record, truth, rng.choice(truth.legal_moves()))
            moves_left = moves_left and moves_left - 1
    return record.reveal(1, truth.hands[1]) if isinstance(record.hands[1], int) else record


@pytest.mark.parametrize("setup", SETUPS)
def test_a_seats_record_is_what_it_would_have_written_down(setup):
    for seed in range(3):
        truth, rng = deal(setup, seed), random.Random(seed)
        seat = seed % truth.players
        record = truth.view(seat)
        while moves := truth.legal_moves():
            record, truth = follow(record, truth, rng.choice(moves))
            if rng.random() < 0.2 or truth.is_over():
                seen = truth.view(seat, history=True)
                assert seen == truth.view(seat) == record
                assert fields(seen, record=True) == fields(record, record=True)
                assert hexcore.loads(hexcore.dumps(seen, record=True)) == seen
                assert record.view(seat, history=True).history == seen.history
                assert seen.warnings() == []
        assert truth.view(seat).history == []


def test_a_record_keeps_a_seats_own_reveal_and_hides_it_from_others():
    state = fault("wrong-reveal")
    assert state.view(1, history=True).history == state.history
    assert state.view(0, history=True).history == state.history[:-1]
    assert hexcore.loads(hexcore.dumps(state.view(1, history=True), record=True)) == state.view(1)


@pytest.mark.parametrize("setup", ["hexomino", "hexomino-colours", "heptalion-4"])
def test_the_chances_are_calibrated_in_self_play(setup):
    claims = []
    for seed in range(60):
        for truth in itertools.islice(random_game(deal(setup, seed), seed), seed % 3, None, 3):
            beliefs = beliefs_of(truth.view(truth.to_move, history=True))
            for seat, chances in enumerate(beliefs.chances(300, seed) if beliefs.are_informed else []):
                hand = truth.position.holdings.hands[seat]
                claims += [(chance, hand >> tile & 1) for tile, chance in (chances or {}).items()]
    thirds = [[claim for claim in claims if min(int(3 * claim[0]), 2) == third] for third in range(3)]
    assert len(thirds[0]) > 300
    for third in filter(lambda third: len(third) > 300, thirds):
        assert abs(sum(chance - held for chance, held in third)) / len(third) < 0.05


def test_seats_that_are_out_hold_what_does_not_fit():
    games = (random_game(deal("heptalion-4", seed), seed) for seed in itertools.count())
    views = (truth.view(truth.to_move) for truth in itertools.chain.from_iterable(games))
    view = next(each for each in views if len(each.position.layout.out) == 1)
    deals = [view.sample(seed).position.holdings.hands for seed in range(2000)]
    for seat, chances in enumerate(beliefs_of(view).chances(0, 0)):
        for tile, chance in (chances or {}).items():
            assert chance == pytest.approx(sum(hands[seat] >> tile & 1 for hands in deals) / 2000, abs=0.05)


def test_a_short_walk_rules_out_no_tile_that_is_held():
    for seed in range(30):
        for truth in itertools.islice(random_game(deal("hexomino-colours", seed), seed), 20, None, 5):
            beliefs = beliefs_of(truth.view(truth.to_move, history=True))
            for hand, chances in zip(truth.position.holdings.hands, beliefs.chances(20, seed), strict=True):
                assert all(chance for tile, chance in (chances or {}).items() if hand >> tile & 1)


def test_a_draw_into_an_empty_hand_stays_hidden():
    position = fields(deal("hextol", 1))
    mover = position["to_move"]
    position["boneyard"] += position["hands"][mover]
    position["hands"][mover] = []
    state = load(position)
    state.play("draw")
    assert state.view(1 - mover, history=True).history == []
    assert state.view(mover, history=True).history == state.history


@pytest.mark.parametrize("setup", ["hextol", "heptalion-3"])
def test_a_hand_that_follows_from_anothers_reveal_is_revealed_too(setup):
    truth = deal(setup, 1)
    state = load(fields(truth), hands=[len(hand) for hand in truth.hands])
    for seat in range(1, truth.players):
        state.reveal(seat, truth.hands[seat])
    seen = state.view(0, history=True)
    assert seen.history == [f"reveal@0={','.join(truth.hands[0])}"]
    assert hexcore.loads(hexcore.dumps(seen, record=True)) == truth.view(0)


def test_a_record_with_too_many_mistakes_is_not_believed(monkeypatch):
    monkeypatch.setattr("hexcore.inference._evidence._TRADES_IN_VAIN", 0)
    _mistaken_plies.cache_clear()
    state = fault("wrong-reveal")
    assert state.warnings() == ["the moves cannot all be right, so no hand is inferred from them; check them"]
    _mistaken_plies.cache_clear()
