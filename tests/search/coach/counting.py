"""Each figure that sets two moves side by side, counted again by the plain reading of the rules."""

import re
from copy import deepcopy
from functools import cached_property
from statistics import fmean

import pytest

from tests.hexcore.positions import fields
from tests.reference.game import around, cells_in, connected, tile_in, values_in
from tests.reference.games import reading_of

MOST_REPLIES = 60  # that the reading has time to play


class TooSlowError(Exception):
    pass


class Table:
    """What one move changes."""

    def __init__(self, state, found, move):
        self.state, self.found, self.move, self.seat = state, found, move, state.to_move
        self.before = reading_of(fields(state))
        self.points, self.after = self.before.moves()[move], self.before.after(move)
        later = ((self.seat + step) % state.players for step in range(1, state.players))
        self.next = next(seat for seat in later if seat not in state.position.layout.out)
        chances = found.hands[self.next]
        self.theirs = state.hands[self.next] if chances is None else [t for t in chances if chances[t]]
        self.own = [tile for tile in state.hands[self.seat] if tile not in (tile_in(move), move[5:])]
        self._others = {move: self}

    def instead(self, move):
        if move not in self._others:
            self._others[move] = Table(self.state, self.found, move)
        return self._others[move]

    def hand(self, seat):
        return {self.seat: self.own, self.next: self.theirs}.get(seat, self.state.hands[seat])

    def moves(self, seat):
        return placements(self.after, seat, self.hand(seat))

    def their(self, game):
        return placements(game, self.next, self.theirs)

    def their_wins(self, game):
        return winners(game, self.next, self.theirs)

    @cached_property
    def replies(self):
        return self.follow(self.next, self.seat)

    def follow(self, seat, other):
        """For each placement of a seat: its points, and the placements then left to the other."""
        if len(moves := self.moves(seat)) > MOST_REPLIES:
            raise TooSlowError
        kept = {move: [t for t in self.hand(other) if other != seat or t != tile_in(move)] for move in moves}
        return [(moves[move], placements(laid(self.after, seat, move), other, kept[move])) for move in moves]


def placements(game, seat, tiles):
    """With their points, whoever is to move and whether or not the game is over."""
    game = deepcopy(game)
    game.to_move, game.hands[seat] = seat, list(tiles)
    if game.name == "heptalion":
        return dict.fromkeys(game.placements(), 0)
    return dict(game.placements(tiles if game.name == "hexomino" else seat))


def laid(game, seat, move):
    game = deepcopy(game)
    game.board.append(move)
    getattr(game, "owners", []).append(seat)
    return game


def winners(game, seat, tiles):
    moves = placements(game, seat, tiles) if game.name == "hextup" else ()
    return {tile_in(move) for move in moves if laid(game, seat, move).has_won(seat)}


def fitting(moves):
    return set(map(tile_in, moves))


def best(moves):
    return max(moves.values(), default=0)


def of_tile(moves, tile):
    return {move: points for move, points in moves.items() if tile_in(move) == tile}


def bests(table, seat):
    moves = table.moves(seat)
    return [best(of_tile(moves, tile)) for tile in table.hand(seat)]


def hardest(moves):
    return min(len(of_tile(moves, tile)) for tile in fitting(moves))


def stuck(hand, moves):
    return sum(sum(values_in(tile)) for tile in set(hand) - fitting(moves))


# Heptalion


def clashing(moves, move):
    return {each for each in moves if set(cells_in(each)) & set(cells_in(move))}


def others_moves(table, seat):
    """From the real hands, so a count that needs unseen tiles is shown to be right for them too."""
    hands = [hand for other, hand in enumerate(table.after.hands) if other != seat]
    return placements(table.after, seat, [tile for hand in hands for tile in hand])


def safe(table, seat):
    others = others_moves(table, seat)
    return [move for move in table.moves(seat) if not clashing(others, move)]


def spare(table, seat):
    own = table.moves(seat)
    return [move for move in safe(table, seat) if fitting(clashing(own, move)) == {tile_in(move)}]


def at_risk(table, seat):
    own = table.moves(seat)
    left = [own.keys() - clashing(own, reply) for reply in others_moves(table, seat)]
    return {tile for moves in left for tile in fitting(own) - fitting(moves)}


# Hextup


def colour(game, seat):
    return {cell: top.pips for cell, top in game.tops().items() if game.owners[top.tile] == seat}


def progress(game, seat):
    own = colour(game, seat)

    def run_from(cell):
        return 1 + max((run_from(near) for near in around(cell) if own.get(near) == own[cell] + 1), default=0)

    def values_with(cell):
        return len({own[each] for each in connected(cell, own)})

    return max(map(run_from if game.options.get("sequential") else values_with, own), default=0)


def reaches(table, seat):
    return {move: progress(laid(table.after, seat, move), seat) for move in table.moves(seat)}


def reaching(table, seat):
    moves = reaches(table, seat)
    return fitting(move for move in moves if moves[move] == best(moves))


# Hextwar


def steps(game, seat):
    game = deepcopy(game)
    game.to_move = seat
    return [cells_in(step) for step in game.steps()]


def exposed(game, seat):
    return {end for _, end in steps(game, 1 - seat)} & game.pawns[seat]


def trapped(game, seat):
    return game.pawns[seat] - {start for start, _ in steps(game, seat)}


def sheltered(game, seat):
    tops = game.tops()
    return [start for start, end in steps(game, seat) if end in cells_in(game.board[tops[start].tile])]


def walks(tops):
    pairs = [(cell, near) for cell in tops for near in around(cell) if near in tops]
    return [(cell, near) for cell, near in pairs if abs(tops[cell].height - tops[near].height) <= 1]


def ground(game, seat):
    found, pairs = set(game.pawns[seat]), walks(game.tops())
    while more := {near for cell, near in pairs if cell in found} - found - game.manned():
        found |= more
    return found - game.pawns[seat]


def climbs(game):
    tops, values = game.tops(), game.highest - game.lowest + 1
    return [(cell, near) for cell, near in walks(tops) if (tops[near].pips - tops[cell].pips) % values == 1]


def after_takes(table, count, seat):
    return [len(count(table.after.after(take), seat)) for take in table.after.moves()]


def unmanned(game):
    return sum(game.manned().isdisjoint(cells_in(tile)) for tile in game.board)


def takes(table, seat):
    turns = [(table.after.to_move + turn) % 2 for turn in range(unmanned(table.after))]
    return f"in turn, {turns.count(seat)} takes? for seat {seat} and {turns.count(1 - seat)} for the other"


N, SEAT = r"(?P<figure>-?[\d.]+)", r"seat (?P<seat>\d)"
WITH, MAY_HOLD, TAKE = f"leaves {SEAT} with {N}", f"that {SEAT} may hold", "can be followed by a take that"
WHICH, FOLLOW = "(?:in its hand|that it may hold)", f"could follow with a tile that leaves {SEAT}"
FIGURES = {
    rf"(?:scores {N} points?|scores nothing)": lambda t, s: t.points,
    rf"keeps {N} pips? in hand, to be counted if they stay there": lambda t, s: stuck(t.own, ()),
    rf"{WITH} tiles? that would win at once": lambda t, s: len(winners(t.after, s, t.hand(s))),
    rf"leaves {SEAT} with a best score of {N} points?": lambda t, s: best(t.moves(s)),
    rf"leaves {SEAT} with tiles whose best scores add up to {N} points?": lambda t, s: sum(bests(t, s)),
    rf"leaves {SEAT} with a place for {N} tiles?": lambda t, s: len(fitting(t.moves(s))),
    rf"{WITH} placements?": lambda t, s: len(t.moves(s)),
    rf"{WITH} placements? for its hardest tile that fits": lambda t, s: hardest(t.moves(s)),
    rf"{WITH} pips? on tiles that fit nowhere": lambda t, s: stuck(t.hand(s), t.moves(s)),
    rf"leaves a win for {N} tiles? {MAY_HOLD}": lambda t, s: len(t.their_wins(t.after)),
    rf"leaves at most {N} points? for a tile {MAY_HOLD}": lambda t, s: best(t.moves(s)),
    rf"leaves the tiles {MAY_HOLD} a best score of {N} on average": lambda t, s: fmean(bests(t, s)),
    rf"leaves a place for {N} tiles? {MAY_HOLD}": lambda t, s: len(fitting(t.moves(s))),
    rf"leaves {N} placements? for tiles {MAY_HOLD}": lambda t, s: len(t.moves(s)),
    rf"leaves at most {N} points? for two tiles (?:of|that) {SEAT}(?: may hold)?, laid in a row": (
        lambda t, s: max((points + best(left) for points, left in t.follow(s, s)), default=0)
    ),
    rf"nets at least {N} points? over this move, the reply and a tile now held": (
        lambda t, s: t.points + min(best(left) - points for points, left in t.replies)
    ),
    rf"keeps a place for {N} tiles? whatever {SEAT} lays next": (
        lambda t, s: min(len(fitting(left)) for _, left in t.replies)
    ),
    rf"has at most {N} pips? on tiles that fit nowhere, whatever {SEAT} lays next": (
        lambda t, s: max(stuck(t.own, left) for _, left in t.replies)
    ),
    rf"leaves {SEAT} {N} ways? to take the last place from a tile of this hand": (
        lambda t, s: sum(bool(fitting(t.moves(t.seat)) - fitting(left)) for _, left in t.replies)
    ),
    rf"{FOLLOW} with {N} pips? on tiles that fit nowhere": (
        lambda t, s: max(stuck(t.theirs, left) for _, left in t.follow(t.seat, s))
    ),
    rf"{FOLLOW} a place for {N} tiles?": lambda t, s: min(len(fitting(m)) for _, m in t.follow(t.seat, s)),
    rf"{WITH} safe moves? \(.*\)": lambda t, s: len(fitting(safe(t, s))),
    rf"{WITH} spare moves? \(.*\)": lambda t, s: len(fitting(spare(t, s))),
    rf"{WITH} placements? that no other seat can spoil": lambda t, s: len(safe(t, s)),
    rf"{WITH} tiles? that one reply could shut out": lambda t, s: len(at_risk(t, s)),
    rf"leaves the other seats {N} tiles? with a place": lambda t, s: len(fitting(others_moves(t, t.seat))),
    rf"leaves {N} seats in the game": lambda t, s: t.after.seats - len(t.after.out),
    rf"leaves {SEAT} with a best (?:group|run) of {N} values?": lambda t, s: progress(t.after, s),
    rf"leaves {SEAT} able to reach {N} values? with one tile {WHICH}": (
        lambda t, s: max(progress(t.after, s), best(reaches(t, s)))
    ),
    rf"leaves {SEAT} {N} tiles? {WHICH} to reach \d+ values with": lambda t, s: len(reaching(t, s)),
    rf"{WITH} cells? of its colour": lambda t, s: len(colour(t.after, s)),
    rf"leaves {N} climbs? on the table for the battle": lambda t, s: len(climbs(t.after)),
    rf"{WITH} pawns?": lambda t, s: len(t.after.pawns[s]),
    rf"{WITH} pawns? open to capture": lambda t, s: len(exposed(t.after, s)),
    rf"{WITH} trapped pawns?": lambda t, s: len(trapped(t.after, s)),
    rf"{WITH} pawns? with a step on the same tile": lambda t, s: len(sheltered(t.after, s)),
    rf"{WITH} steps?": lambda t, s: len(steps(t.after, s)),
    rf"{WITH} free cells? to walk to": lambda t, s: len(ground(t.after, s)),
    rf"{TAKE} {WITH} steps?": lambda t, s: min(after_takes(t, steps, s)),
    rf"{TAKE} {WITH} trapped pawns?": lambda t, s: max(after_takes(t, trapped, s)),
    rf"{TAKE} {WITH} pawns? open to capture": lambda t, s: min(after_takes(t, exposed, s)),
    rf"leaves {N} tiles? without a pawn \((?P<takes>.*)\)": lambda t, s: unmanned(t.after),
}


def checked_contrast(table, words):
    """The kind of a clause whose two figures are right, or None if they are too slow to count."""
    clause, other, rival = re.fullmatch(r"(.*), against (-?[\d.]+) for (\S+)", words).groups()
    [(kind, parts)] = [(kind, match.groupdict()) for kind in FIGURES if (match := re.fullmatch(kind, clause))]
    claimed, seat = [float(parts["figure"] or 0), float(other)], int(parts.get("seat", table.seat))
    try:
        counted = [FIGURES[kind](each, seat) for each in (table, table.instead(rival))]
    except TooSlowError:
        return None
    assert claimed == pytest.approx(counted, abs=0.051) and claimed[0] != claimed[1], words
    assert "takes" not in parts or re.fullmatch(takes(table, seat), parts["takes"])
    return kind
