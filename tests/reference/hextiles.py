"""The common rules of Hextiles, and the games that are won on points."""

from functools import lru_cache
from typing import NamedTuple

from tests.reference.game import Game, around, cells_in, connected, most_points, placement, tile_in, values_in


class Top(NamedTuple):
    pips: int
    height: int
    tile: int


class Hextiles(Game):
    stacks = False

    def read(self, fields):
        self.boneyard = fields.get("boneyard", [])
        self.lowest, self.highest = self.options.get("min_pips", 0), self.options.get("max_pips", 6)

    def fields(self):
        return super().fields() | {"boneyard": self.boneyard}

    def boneyard_of(self, seat):
        return self.boneyard

    def tops(self):
        tops = {}
        for number, move in enumerate(self.board):
            for pips, cell in zip(values_in(move), cells_in(move), strict=True):
                tops[cell] = Top(pips, tops[cell].height + 1 if cell in tops else 1, number)
        return tops

    def placements(self, seat):
        """Yields each legal placement of a seat's tiles, with its points."""
        tops = self.tops()
        shown = {cell: top.pips for cell, top in tops.items()}
        shore = {cell for laid in shown for cell in around(laid) if cell not in shown}
        pairs = {frozenset([cell, other]) for cell in shore for other in around(cell) if other not in shown}
        beside = {cell: [shown[n] for n in around(cell) if n in shown] for pair in pairs for cell in pair}
        faces = {way for tile in self.hands[seat] for way in (tile, tile[::-1])}
        for a, b in map(values_in, sorted(faces)):
            for first, second in pairs:
                if self.fits([(a, beside[first]), (b, beside[second])]):
                    points = self.points(shown, {first: a, second: b})
                    if points is not None:
                        yield placement(a, first, b, second), points
        for first, here in tops.items() if self.stacks else ():
            for second in around(first):
                there = tops.get(second)
                level = there and there.height == here.height and there.tile != here.tile
                if level and f"{here.pips}{there.pips}" in faces:
                    yield placement(here.pips, first, there.pips, second), 0

    def fits(self, halves):
        """Each half is its pips, and the pips of its neighbours."""
        return True

    def points(self, shown, new):
        """None makes the move illegal."""
        return 0

    def tiles_are_done(self):
        return not any(self.boneyard_of(seat) or any(self.placements(seat)) for seat in range(self.seats))

    def moves(self):
        if self.result():
            return {}
        return dict(self.placements(self.to_move)) or {
            "draw" if self.boneyard_of(self.to_move) else "pass": 0
        }

    def play(self, move):
        if move not in ("draw", "pass"):
            self.lay(move)
        self.draw(self.boneyard_of(self.to_move))
        if move != "draw":
            self.end_turn()

    def lay(self, move):
        shown = {cell: top.pips for cell, top in self.tops().items()}
        self.scores[self.to_move] += self.points(
            shown, dict(zip(cells_in(move), values_in(move), strict=True))
        )
        self.hands[self.to_move].remove(tile_in(move))
        self.board.append(move)

    def result(self):
        if not self.tiles_are_done():
            return None
        left = [sum(map(int, "".join(hand))) for hand in self.hands]
        return most_points([score + sum(left) - own for score, own in zip(self.scores, left, strict=True)])


@lru_cache(maxsize=512)
def closed_areas(laid):
    """Floods a frame round the layout from its corner; what stays dry is cut off from the open table."""
    qs, rs = [q for q, _ in laid], [r for _, r in laid]
    frame = {(q, r) for q in range(min(qs) - 1, max(qs) + 2) for r in range(min(rs) - 1, max(rs) + 2)}
    slants = range(min(map(sum, laid)) - 1, max(map(sum, laid)) + 2)
    frame = {cell for cell in frame if sum(cell) in slants}
    dry = frame - laid
    dry -= connected(min(frame), dry)
    areas = []
    while dry:
        areas.append(connected(min(dry), dry))
        dry -= areas[-1]
    return areas


def area_points(shown, new):
    laid = shown | new
    rims = [{n for cell in area for n in around(cell)} - area for area in closed_areas(frozenset(laid))]
    return sum(laid[cell] for rim in rims if rim & new.keys() for cell in rim)


def corner_points(shown, new, strict):
    """None if a corner is no sum, and must be."""
    laid, corners = shown | new, set()
    for cell in new:
        ring = around(cell)
        for side in range(6):
            if ring[side] in laid and ring[side - 1] in laid:
                corners.add(frozenset([cell, ring[side], ring[side - 1]]))
    total = 0
    for corner in corners:
        a, b, c = sorted(laid[cell] for cell in corner)
        if a + b == c:
            total += c
        elif strict:
            return None
    return total


class Hextol(Hextiles):
    def fits(self, halves):
        return all(pips == other for pips, neighbours in halves for other in neighbours)

    def points(self, shown, new):
        return area_points(shown, new)


class Hextad(Hextiles):
    def points(self, shown, new):
        return corner_points(shown, new, self.options.get("strict", True))


class Hextend(Hextiles):
    def match(self, pips, other):
        return pips == other

    def fits(self, halves):
        matches = [[self.match(pips, other) for other in neighbours] for pips, neighbours in halves]
        return all(any(own) for own in matches if own) and sum(map(sum, matches)) >= 2


class HextVI(Hextend):
    def match(self, pips, other):
        return pips + other == self.lowest + self.highest


class Custom(Hextiles):
    """The game `hextiles`."""

    def match(self, pips, other):
        return {
            "equal": pips == other,
            "sum": pips + other == self.lowest + self.highest,
            "step": abs(pips - other) == 1,
            "any": True,
        }[self.options.get("match", "equal")]

    def fits(self, halves):
        enough = all if self.options.get("must_match") == "all" else any
        matches = [[self.match(pips, other) for other in neighbours] for pips, neighbours in halves]
        least = self.options.get("least_matches", 0)
        return all(enough(own) for own in matches if own) and sum(map(sum, matches)) >= least

    def points(self, shown, new):
        sums = corner_points(shown, new, self.options.get("corners") == "sums")
        if sums is None:
            return None
        sides = [(pips, shown[n]) for cell, pips in new.items() for n in around(cell) if n in shown]
        matched = [pips for pips, other in sides if self.match(pips, other)]
        kinds = self.options.get("score", "matches").split("+")
        points = {"matches": sum(matched), "sides": len(matched), "sums": sums, "none": 0}
        return sum(area_points(shown, new) if kind == "areas" else points[kind] for kind in kinds)

    def tiles_are_done(self):
        has_gone_out = self.options.get("ends") == "out" and not self.boneyard and not all(self.hands)
        return has_gone_out or super().tiles_are_done()
