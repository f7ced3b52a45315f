"""The rows of an answer can be compared, and say how sure they are."""

import math
from statistics import fmean

import pytest

import hexcore
import search
from tests.cli.running import run
from tests.hexcore.positions import SETUPS, fault, played, random_game
from tests.search.evaluation import models

KINDS = ("auto", "mcts", "alphabeta")


def analysed(state, nodes=2000, seed=1, **more):
    return search.analyze(state, nodes=nodes, seed=seed, memory=16, **more)


def some_positions(setup):
    state = played(setup, 3, 1000)
    return [state.up_to(len(state.history) * tenths // 10) for tenths in (1, 5, 7, 9)]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("setup", SETUPS)
def test_rows_are_whole_and_none_beats_the_first(setup, kind):
    for state in some_positions(setup):
        for nodes in (1, 60, 3000):
            asked = state.legal_moves()[-1]
            found = analysed(state, nodes, searcher=kind, moves=[asked])
            assert [row.move for row in found.moves if row.asked] == [asked]
            assert len({row.move for row in found.moves}) == len(found.moves) <= 6
            assert sum(row.prior for row in found.moves) <= 1.001
            for row in found.moves:
                assert row.win <= found.moves[0].win + 0.02
                assert min(row.outcomes.values()) >= 0 and sum(row.outcomes.values()) == pytest.approx(1)
                assert row.outcomes["win"] + row.outcomes["tie"] / 2 == pytest.approx(row.win)
                assert row.error == 0 if row.exact else row.error > 0 or row.win in (0, 1)
                assert row.visits >= 0


@pytest.mark.parametrize("seed", range(4))
def test_the_first_row_has_the_best_figure(seed):
    found = analysed(fault("rows"), 10_000, seed)
    assert max(row.win for row in found.moves) == found.moves[0].win


@pytest.mark.parametrize("setup", ["hextol", "hextad", "hextup", "hexomino"])
def test_each_row_is_searched_and_two_seeds_agree_within_their_errors(setup):
    gaps, noise = [], {"hidden_doubt": 0}  # the error then leaves out what more thought would find
    for number in range(12):
        one, other = (
            analysed(played(setup, number, 2 + number % 6), 3000, seed, settings=noise) for seed in (1, 2)
        )
        assert one.nodes == 3000 or one.exact
        estimates = [row for row in one.moves if row.error]
        assert all(12 * row.visits >= one.moves[0].visits for row in estimates)
        gaps += [
            abs(row.win - twin.win) / math.hypot(row.error, twin.error)
            for row in estimates
            for twin in other.moves
            if twin.move == row.move
        ]
    assert fmean(gap <= 2 for gap in gaps) > 0.85
    assert fmean(gaps) > 0.25, "the errors are far larger than they need be"


@pytest.mark.parametrize("evaluator", ["network", "linear"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_game_that_mostly_ties_says_so(kind, evaluator):
    ties = [
        analysed(hexcore.new_game(game, seed=seed), searcher=kind, evaluator=evaluator)
        .moves[0]
        .outcomes["tie"]
        for game in ("hextend", "hextol")
        for seed in range(3)
    ]
    assert fmean(ties[:3]) > 0.5 and max(ties[3:]) < 0.25


@pytest.mark.parametrize("threads", [1, 2])
def test_a_move_asked_for_is_searched_as_much_as_the_best(threads):
    state = played("hextad", 1, 6)
    worst = min(state.legal_moves(), key=state.points)
    best, asked = analysed(state, 6000, top=1, moves=[worst], threads=threads).moves
    assert (best.asked, asked.asked, asked.move) == (False, True, worst)
    assert asked.visits == pytest.approx(best.visits, rel=0.1) and asked.win < best.win


def test_moves_asked_for_meet_the_same_deals():
    """Moves that mirror each other have equal values in a deal, so long as no tree grows below them."""
    state = hexcore.new_game("hextad", seed=1)
    settings = {"expand_after": 10**6}
    mirrored = [row.move for row in analysed(state, settings=settings, evaluator="linear", top=2).moves]
    one, other = (
        analysed(state, 400, seed, settings=settings, evaluator="linear", top=1, moves=mirrored).moves
        for seed in (1, 2)
    )
    pair = [row for row in one if row.asked]
    assert abs(pair[0].margin - pair[1].margin) < 0.02 < abs(one[0].margin - other[0].margin)


def test_a_move_asked_for_is_proven_with_the_best():
    *_, state = random_game(played("hextol", 2, 0), 2)
    state = state.up_to(len(state.history) - 5)
    for move in state.legal_moves()[::7]:
        found = analysed(state, 2_000_000, top=1, moves=[move])
        [row] = [row for row in found.moves if row.asked]
        assert (
            found.exact
            and row.exact
            and row.margin == search.Searcher(memory=16).solve(state, only=move).margin
        )
        after = state.copy()
        after.play(move)
        assert row.margin == -search.solve(after, memory=16).margin


def test_an_illegal_move_cannot_be_asked_for():
    with pytest.raises(hexcore.MoveError, match="touch"):
        state = played("hextol", 1, 2)
        analysed(state, moves=[state.hands[state.to_move][0] + "@20,20:21,20"])


def test_a_losing_move_is_not_given_as_a_sure_win():
    best = analysed(fault("sure-and-wrong"), 200_000, top=1).moves[0]
    assert best.move != "11@4,7:4,8" and (best.move == "13@0,5:1,5" or best.win - 2 * best.error < 0.5)


@pytest.mark.parametrize(
    ("game", "options", "evaluator", "fitted"),
    [
        ("hextol", {}, None, True),
        ("hextol", {}, models.even, False),
        ("hextol", {"max_pips": 3, "pool_size": 2}, None, False),
        ("hexomino", {"players": 4, "side": "colours"}, None, True),
        ("hexomino", {"players": 4}, "linear", False),
        ("heptalion", {"players": 3, "open_hands": False}, None, True),
        ("heptalion", {"board": ["012345", "630124", "456203", "153646"]}, None, False),
    ],
)
def test_an_answer_says_whether_its_chances_were_fitted(game, options, evaluator, fitted):
    found = analysed(hexcore.new_game(game, seed=1, **options), 5, evaluator=evaluator)
    assert found.fitted is found.as_json()["fitted"] is fitted


def test_the_terminal_says_so_in_words(tmp_path):
    def printed(**options):
        (tmp_path / "game.json").write_text(hexcore.dumps(hexcore.new_game("hextol", seed=1, **options)))
        return run("analyze", tmp_path / "game.json", "--nodes", 20)[1]

    assert "not fitted" in printed(max_pips=9) and "not fitted" not in printed()
