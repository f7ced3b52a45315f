"""Each kind of sentence, against the plain reading of the rules."""

import re
from collections import Counter
from functools import cache

import pytest

import search
from search.coach import Effort, explained, hand_notes
from tests.hexcore.positions import SETUPS, fault, fields, played
from tests.reference.game import tile_in
from tests.reference.games import reading_of

MOVE, TILES = r"(\S+)", r"(\d+)(?: or (\d+) other tiles?)?"
HOLDING = r"; (?:seat (\d) holds (\d+)|the chance that seat (\d) holds (\d+) is (.+%))\."


class Table:
    """What one row's move changes, by brute force."""

    def __init__(self, state, found, row):
        self.state, self.found, self.row, self.seat = state, found, row, state.to_move
        self.before = reading_of(fields(state))
        self.after = self.before.after(row.move)
        later = ((self.seat + step) % state.players for step in range(1, state.players))
        self.rival = next(seat for seat in later if seat not in state.position.layout.out)
        chances = found.hands[self.rival]
        self.theirs = state.hands[self.rival] if chances is None else [t for t in chances if chances[t]]
        self.own = [tile for tile in state.hands[self.seat] if tile != tile_in(row.move)]

    def moves(self, game, seat, tiles):
        """Each placement of those tiles, with its points and whether it wins."""
        game = reading_of(fields(self.state)) if game is self.before else self.before.after(self.row.move)
        game.to_move, game.hands[seat] = seat, list(tiles)
        moves = {move: points for move, points in game.moves().items() if move[0].isdigit()}
        wins = {tile_in(m) for m in moves if game.name == "hextup" and game.after(m).result() and tiles}
        return moves, wins

    def their(self, game):
        return self.moves(game, self.rival, self.theirs)

    def holds(self, tile, seen_seat, seen_tile, seat, named, chance):
        assert (int(seen_seat or seat), seen_tile or named) == (self.rival, tile)
        if seen_seat:
            assert self.found.hands[self.rival] is None and tile in self.theirs
        else:
            assert abs(int(re.search(r"\d+", chance)[0]) - 100 * self.found.hands[self.rival][tile]) <= 1


def fitting(moves):
    return set(map(tile_in, moves[0]))


def are(tiles, first, others):
    assert first in tiles and len(tiles) == 1 + int(others or 0)


def scores(table, verb, points):
    assert table.before.moves()[table.row.move] == int(points) * (1 if verb == "Scores" else -1)


def biggest_reply(table, move, points, *holding):
    moves, _ = table.their(table.after)
    assert moves[move] == int(points) == max(moves.values())
    table.holds(tile_in(move), *holding)


def prevents(table, move, points, *holding):
    moves, _ = table.their(table.before)
    assert moves[move] == int(points) == max(moves.values())
    assert max(table.their(table.after)[0].values(), default=0) < int(points)
    table.holds(tile_in(move), *holding)


def of_their_tiles(which):
    def check(table, tile, others, *holding):
        are(which(table.their(table.before), table.their(table.after)), tile, others)
        table.holds(tile, *holding)

    return check


def own(table):
    return (table.moves(game, table.seat, table.own) for game in (table.before, table.after))


def sets_up(table, move, points):
    before, after = own(table)
    assert after[0][move] == int(points)
    assert all(int(points) > each for other, each in before[0].items() if tile_in(other) == tile_in(move))


def sets_up_a_place(table, tile, others):
    before, after = own(table)
    are(fitting(after) - fitting(before), tile, others)


def threatens(table, tile, others):
    are([*own(table)][1][1], tile, others)


def leaves_fewest(table, seat, count):
    rooms = [len(table.before.after(move).moves()) for move in table.before.moves()]
    assert (table.after.to_move, len(table.after.moves())) == (int(seat), int(count))
    assert int(count) == min(rooms) < max(rooms)


def pawns(game):
    return sum(map(len, game.fields()["pawns"]))


def captures(table, cell):
    assert pawns(table.after) < pawns(table.before) and cell in table.before.fields()["pawns"][1 - table.seat]


def allows_a_capture(table, move):
    assert pawns(table.after.after(move)) < pawns(table.after)


def scores_most(table, move, points, *_):
    moves = table.before.moves()
    assert moves[move] == int(points) == max(moves.values()) > table.row.points
    table.greedy = move


def greedy_allows(table, move, points, *holding):
    row = search.Candidate(table.greedy, 0, 0, 0, [], False)
    biggest_reply(Table(table.state, table.found, row), move, points, *holding)


def proven(table, result, margin):
    proof = search.Searcher(memory=16).solve(table.state, only=table.row.move, nodes=10**7)
    assert proof.outcome == result.replace("lose", "loss") and (
        not margin or abs(proof.margin) == int(margin)
    )


def compared(table, chance, best):
    figures = [int(re.search(r"\d+", each)[0]) for each in (chance, best)]
    assert figures == pytest.approx([100 * table.row.win, 100 * table.found.moves[0].win], abs=1)


def nothing(table):
    assert not table.row.points and not table.after.result()
    if table.row.move.kind == "place":
        assert fitting(table.their(table.before)) == fitting(table.their(table.after))


def holds_true(condition):
    def check(table):
        assert condition(table)

    return check


KINDS = {
    r"(Scores|Costs) (\d+) points?\.": scores,
    r"Scores nothing\.": holds_true(
        lambda t: t.before.moves()[t.row.move] == 0 < max(t.before.moves().values())
    ),
    r"It is the only legal move\.": holds_true(lambda t: len(t.before.moves()) == 1),
    r"Wins at once\.": holds_true(lambda t: t.after.result()[1] == [t.seat]),
    r"Ends the game\.": holds_true(lambda t: t.after.result()),
    rf"The biggest reply that it allows is {MOVE}, for (\d+) points?{HOLDING}": biggest_reply,
    rf"Prevents {MOVE}, for (\d+) points?{HOLDING}": prevents,
    rf"Stops a win with {TILES}{HOLDING}": of_their_tiles(lambda before, after: before[1] - after[1]),
    rf"Allows a win with {TILES}{HOLDING}": of_their_tiles(lambda before, after: after[1]),
    rf"Leaves no place for {TILES}{HOLDING}": of_their_tiles(lambda b, a: fitting(b) - fitting(a)),
    rf"Allows {TILES} to fit, which did not{HOLDING}": of_their_tiles(lambda b, a: fitting(a) - fitting(b)),
    rf"Sets up {MOVE}, for (\d+) points?, unless the reply spoils it\.": sets_up,
    rf"Sets up a place for {TILES} of the same hand, which had none\.": sets_up_a_place,
    rf"Threatens to win with {TILES}\.": threatens,
    r"Leaves seat (\d) with (\d+) moves?, and no move leaves fewer\.": leaves_fewest,
    r"Captures the pawn on (\S+)\.": captures,
    rf"Allows {MOVE}, which captures a pawn\.": allows_a_capture,
    rf"{MOVE} scores most, (\d+) points?, and has a chance of .*": scores_most,
    rf"That move allows {MOVE}, for (\d+) points?{HOLDING}": greedy_allows,
    r"It is proven to (win|tie|lose)(?: by (\d+) points?)?\.": proven,
    r"It has a chance of (.+?%) against (.+?%) for the best move.*": compared,
    r"Nothing stands out .*": nothing,
}


def explanation(state, **more):
    searcher = search.Searcher(seed=1, memory=16)
    found = searcher.analyze(state, nodes=300, top=2, **more)
    return found, explained(found, state, searcher, Effort(nodes=300))


@cache
def checked_kinds(setup):
    kinds, game = Counter(), played(setup, 4, 1000)
    last = len(game.history) - 1
    for ply in {*range(0, last, 1 + last // 9), last - 2, last - 1, last}:
        state = game.up_to(ply)
        _, found = explanation(state, moves=state.legal_moves()[-1:])
        for row in found.moves:
            table = Table(state, found, row)
            assert row.why
            for sentence in row.why:
                [(kind, match)] = [(k, m) for k in KINDS if (m := re.fullmatch(k, sentence))]
                if KINDS[kind] is not proven or not state.view(state.to_move).unknowns():
                    KINDS[kind](table, *match.groups())
                kinds[kind] += 1
    return kinds


@pytest.mark.slow
def test_every_kind_of_sentence_is_said_and_is_true():
    assert set(sum(map(checked_kinds, SETUPS), Counter())) == set(KINDS)


@pytest.mark.parametrize("setup", SETUPS)
def test_explaining_changes_no_figure_and_lines_have_their_points(setup):
    game = played(setup, 5, 1000)
    for ply in (3, len(game.history) - 4):
        state = game.up_to(ply)
        plain, found = explanation(state)
        for before, row in zip(plain.moves, found.moves, strict=True):
            assert before.as_json().items() < row.as_json().items()
            plain_game = reading_of(fields(state))
            for move, points in zip(row.line, row.line_points, strict=True):
                if move.kind == "place" and tile_in(move) not in plain_game.hands[plain_game.to_move]:
                    plain_game.hands[plain_game.to_move].append(tile_in(move))
                if move not in plain_game.moves() or not state.position.rules.has_points:
                    break  # a guess at a blocked move
                assert plain_game.moves()[move] == points
                plain_game.play(move)


def test_a_forced_draw_is_named_with_what_it_shows():
    state = fault("forced-draw")
    notes = hand_notes(state, search.analyze(state, nodes=50, seed=1).hands)
    assert notes[0].startswith("Seat 1 holds at most 1 of 05, 13, 14, 16, 22: it drew at ply ")


@pytest.mark.parametrize("setup", ["hextend", "hextvi", "hexomino", "heptalion-4"])
def test_what_is_said_of_a_hand_is_true_of_the_real_one(setup):
    claims = 0
    for seed in range(6):
        game = played(setup, seed, 1000)
        for state in map(game.up_to, range(1, len(game.history), 3)):
            notes = " ".join(hand_notes(state, search.analyze(state, nodes=1, seed=1, memory=4).hands))
            for seat, most, tiles in re.findall(r"Seat (\d) holds (?:none|at most (\d+)) of ([^:]+):", notes):
                assert len(set(tiles.split(", ")) & set(state.hands[int(seat)])) <= int(most or 0)
                claims += 1
    assert claims
