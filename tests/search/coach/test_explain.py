"""Each kind of sentence, against the plain reading of the rules."""

import re

import pytest

import hexcore
import search
from search.coach import (
    Effort,
    Lookout,
    contrasts,
    explain_position,
    explained,
    hand_notes,
    reasons_for,
    turns_of,
)
from tests.hexcore.positions import SETUPS, fault, fields, played, random_game
from tests.reference.game import cells_in, tile_in
from tests.reference.games import reading_of
from tests.search.coach.counting import FIGURES, Table, best, checked_contrast, fitting, placements, winners

MOVE, TILES = r"(\S+)", r"(\d+)(?: or (\d+) other tiles?)?"
FOR, UNLIKE = rf"{MOVE}, for (\d+) points?", rf"(?:, which {MOVE} does not)?"
HOLDING = r"; (?:seat (\d) holds (\d+)|the chance that seat (\d) holds (\d+) is (.+%))\."


def holds(table, tile, seen_seat, seen_tile, seat, named, chance):
    assert (int(seen_seat or seat), seen_tile or named) == (table.next, tile)
    if seen_seat:
        assert table.found.hands[table.next] is None and tile in table.theirs
    else:
        assert abs(int(re.search(r"\d+", chance)[0]) - 100 * table.found.hands[table.next][tile]) <= 1


def are(tiles, first, others):
    assert first in tiles and len(tiles) == 1 + int(others or 0)


def scores(table, verb, points):
    assert table.points == int(points) * (1 if verb == "Scores" else -1)


def biggest_reply(table, move, points, *holding):
    moves = table.their(table.after)
    assert moves[move] == int(points) == max(moves.values())
    holds(table, tile_in(move), *holding)


def bigger_reply(table, move, points, less, rival, *holding):
    biggest_reply(table, move, points, *holding)
    other = table.instead(rival)
    assert int(points) > int(less) == (0 if other.after.result() else best(other.their(other.after)))


def prevents(table, move, points, *holding):
    moves = table.their(table.before)
    assert moves[move] == int(points) == max(moves.values()) > best(table.their(table.after))
    holds(table, tile_in(move), *holding)


def stops_a_win(table, tile, others, *holding):
    are(table.their_wins(table.before) - table.their_wins(table.after), tile, others)
    holds(table, tile, *holding)


def allows_a_win(table, tile, others, rival, *holding):
    are(table.their_wins(table.after), tile, others)
    other = table.instead(rival)
    assert other.after.result() or not other.their_wins(other.after)
    holds(table, tile, *holding)


def leaves_no_place(table, tile, others, *holding):
    are(fitting(table.their(table.before)) - fitting(table.their(table.after)), tile, others)
    holds(table, tile, *holding)


def allows_a_fit(table, tile, others, rival, *holding):
    other = table.instead(rival)
    fitted = fitting(table.their(table.before)) | fitting(other.their(other.after))
    are(fitting(table.their(table.after)) - fitted, tile, others)
    holds(table, tile, *holding)


def own(table):
    return (placements(game, table.seat, table.own) for game in (table.before, table.after))


def sets_up(table, move, points):
    before, after = own(table)
    assert after[move] == int(points)
    assert all(int(points) > each for other, each in before.items() if tile_in(other) == tile_in(move))


def sets_up_a_place(table, tile, others):
    before, after = own(table)
    are(fitting(after) - fitting(before), tile, others)


def threatens(table, tile, others):
    are(winners(table.after, table.seat, table.own), tile, others)


def leaves_fewest(table, seat, count):
    rooms = [len(table.before.after(move).moves()) for move in table.before.moves()]
    assert (table.after.to_move, len(table.after.moves())) == (int(seat), int(count))
    assert int(count) == min(rooms) < max(rooms)


def is_capture(game, move):
    return move.startswith("step") and cells_in(move)[1] in game.pawns[1 - game.to_move]


def captures(table, cell, rival):
    assert is_capture(table.before, table.move) and table.move.endswith(f":{cell}")
    assert not (rival and is_capture(table.before, rival))


def allows_a_capture(table, move, rival):
    other = table.instead(rival).after
    assert move in table.after.moves() and is_capture(table.after, move)
    assert not any(is_capture(other, reply) for reply in other.moves())


def unlike(condition):
    def check(table, rival):
        assert condition(table) and not (rival and condition(table.instead(rival)))

    return check


def missing(condition):
    def check(table, rival):
        assert condition(table.instead(rival)) and not condition(table)

    return check


def has_won(table):
    return table.after.result() and table.after.result()[1] == [table.seat]


def has_ended(table):
    return table.after.result()


def scores_most(table, move, points, *_):
    moves = table.before.moves()
    assert moves[move] == int(points) == max(moves.values()) > table.points
    table.greedy = move


def greedy_allows(table, move, points, *holding):
    biggest_reply(table.instead(table.greedy), move, points, *holding)


def alike(table, rival):
    other = table.instead(rival)
    assert table.points == other.points
    assert len(table.their(table.after)) == len(other.their(other.after)) or table.move.kind != "place"


def proven(table, result, margin):
    proof = search.Searcher(memory=16).solve(table.state, only=table.move, nodes=10**7)
    assert proof.outcome == result.replace("lose", "loss") and (
        not margin or abs(proof.margin) == int(margin)
    )


def compared(table, chance, best):
    figures = [int(re.search(r"\d+", each)[0]) for each in (chance, best)]
    assert figures == pytest.approx([100 * table.row.win, 100 * table.found.moves[0].win], abs=1)


def holds_true(condition):
    def check(table):
        assert condition(table)

    return check


KINDS = {
    r"(Scores|Costs) (\d+) points?\.": scores,
    r"It is the only legal move\.": holds_true(lambda t: len(t.before.moves()) == 1),
    rf"Wins at once{UNLIKE}\.": unlike(has_won),
    rf"Ends the game{UNLIKE}\.": unlike(has_ended),
    rf"Misses {MOVE}, which wins at once\.": missing(has_won),
    rf"Keeps the game going, which {MOVE} does not\.": missing(has_ended),
    rf"The biggest reply that it allows is {FOR}, against (\d+) for {MOVE}{HOLDING}": bigger_reply,
    rf"Prevents {FOR}{HOLDING}": prevents,
    rf"Stops a win with {TILES}{HOLDING}": stops_a_win,
    rf"Allows a win with {TILES}, which {MOVE} does not{HOLDING}": allows_a_win,
    rf"Leaves no place for {TILES}{HOLDING}": leaves_no_place,
    rf"Allows {TILES} to fit, which {MOVE} does not{HOLDING}": allows_a_fit,
    rf"Sets up {FOR}, unless the reply spoils it\.": sets_up,
    rf"Sets up a place for {TILES} of the same hand, which had none\.": sets_up_a_place,
    rf"Threatens to win with {TILES}\.": threatens,
    r"Leaves seat (\d) with (\d+) moves?, and no move leaves fewer\.": leaves_fewest,
    rf"Captures the pawn on ([-\d]+,[-\d]+){UNLIKE}\.": captures,
    rf"Allows {MOVE}, which captures a pawn; {MOVE} allows no capture\.": allows_a_capture,
    rf"{MOVE} scores most, (\d+) points?, and has a chance of .*": scores_most,
    rf"That move allows {FOR}{HOLDING}": greedy_allows,
    r"It is proven to (win|tie|lose)(?: by (\d+) points?)?\.": proven,
    r"It has a chance of (.+?%) against (.+?%) for the best move.*": compared,
    rf"Nothing counted on the table sets it apart from {MOVE};.*": alike,
}


def checked_kind(table, sentence):
    """None if the sentence is of a known kind, but too slow to check here."""
    matches = [(kind, match) for kind in KINDS if (match := re.fullmatch(kind, sentence))]
    if not matches:
        clause = re.fullmatch(r"(?:(?:Against it|In its favour): it )?(.*)\.", sentence)[1]
        return checked_contrast(table, clause[0].lower() + clause[1:])
    [(kind, match)] = matches
    if KINDS[kind] is not proven or not table.state.view(table.seat).unknowns():
        KINDS[kind](table, *match.groups())
    return kind


def explanation(state, **more):
    searcher = search.Searcher(seed=1, memory=16)
    found = searcher.analyze(state, nodes=300, top=2, **more)
    return found, explained(found, state, searcher, Effort(nodes=300))


def checked_kinds(state, **more):
    """Of all that is said of some rows, and of each contrast that might have been."""
    _, found = explanation(state, **more or {"moves": state.legal_moves()[-1:]})
    kinds, first = set(), Table(state, found, found.best_move)
    for row in found.moves:
        table = first.instead(row.move)
        table.row = row
        assert row.why
        kinds.update(checked_kind(table, sentence) for sentence in row.why)
    alone = reasons_for(state.position.seen_by(state.to_move), found.best_move, found.hands)
    kinds.update(checked_kind(first, sentence) for sentence in alone)
    lookout = Lookout(state.position.seen_by(state.to_move), found.hands)
    for contrast in contrasts(lookout, found.best_move, found.moves[-1].move):
        kinds.add(checked_contrast(first, contrast.words))
    return kinds


def parting(game, event, **options):
    """The first position of random play with two moves that differ in some event, and those moves."""
    for seed in range(100):
        for state in random_game(hexcore.new_game(game, seed=seed, **options), seed):
            moves = {}
            for move in state.legal_moves():
                (after := state.copy()).play(move)
                moves[event(after)] = move
            if len(moves) > 1:
                return state, list(moves.values())[:2]
    raise AssertionError("no two moves differ")


def ends_without_a_win(after):
    return after.is_over() and after.result().winners != [after.at(len(after.history) - 1).to_move]


@pytest.mark.slow
def test_every_kind_of_sentence_is_said_and_is_true():
    games = [played(setup, 4, 1000) for setup in SETUPS]
    for game, options in (("hextup", {"sequential": True}), ("heptalion", {"players": 3})):
        games += [*random_game(hexcore.new_game(game, seed=4, **options), 4)][-1:]
    kinds = set()
    for game in games:
        last = len(game.history) - 1
        for ply in {*range(0, last, 1 + last // 9), *range(last - 4, last + 1)}:
            kinds |= checked_kinds(game.up_to(ply))
    for state, moves in (
        parting("hextend", hexcore.State.is_over),
        parting("hextend", ends_without_a_win),
        parting("heptalion", lambda after: after.position.layout.out, players=3),
        parting("hextwar1", lambda after: sum(map(len, after.position.layout.pawns))),
    ):
        kinds |= checked_kinds(state, only=moves)
    assert kinds - {None} == {*KINDS, *FIGURES}


@pytest.mark.parametrize(
    ("setup", "ply"), [("heptalion", 10), ("hextwar1", 33), ("hextwar2", 48), ("hextend", 24)]
)
def test_some_sentences_are_true(setup, ply):
    assert checked_kinds(played(setup, 1, ply)) & FIGURES.keys()


def test_a_move_is_not_blamed_for_a_capture_that_every_take_allows():
    state = fault("idle-blame")
    found = explain_position(state, nodes=20_000, seed=1, top=2, memory=16)
    for row, rival in (found.moves, found.moves[::-1]):
        assert not any(sentence.startswith("Allows") for sentence in row.why)
        assert rival.move in row.why[0]
        assert checked_kind(Table(state, found, row.move), row.why[0]) in FIGURES


def test_a_move_by_itself_is_blamed_only_for_what_another_avoids():
    state = fault("idle-blame")
    assert not any("Allows" in str(reasons_for(state.position, move, ())) for move in state.legal_moves())
    game, warnings = played("hextwar1", 1, 1000), 0
    for _, before, move, _ in turns_of(game)[30:]:
        for sentence in reasons_for(before.position, move, ()):
            checked_kind(Table(before, search.analyze(before, nodes=1, memory=4), move), sentence)
            warnings += sentence.startswith("Allows")
    assert warnings


def test_a_best_move_with_no_other_row_is_given_a_rival():
    state = played("heptalion", 1, 8)
    [row] = explain_position(state, nodes=5000, seed=1, top=1, memory=16).moves
    assert any(f"for {move}." in " ".join(row.why) for move in state.legal_moves() if move != row.move)


@pytest.mark.parametrize("setup", ["hextol", "hextend", "hextup", "hexomino", "heptalion-4"])
def test_reasons_do_not_depend_on_tiles_that_the_mover_cannot_see(setup):
    for ply in (4, 9, 12):
        state = played(setup, 2, ply).at(ply)
        found, view = explanation(state)[0], state.view(state.to_move)
        twins = [twin for twin in map(view.sample, range(3)) if twin.view(state.to_move) == view]
        assert twins and all(explained(found, twin) == explained(found, state) for twin in [view, *twins])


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
