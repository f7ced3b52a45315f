from tests.reference.game import around, cell_name, cells_in
from tests.reference.hextiles import Hextiles


class Hextwar1(Hextiles):
    def read(self, fields):
        super().read(fields)
        self.phase = fields.get("phase", "tiles")
        self.pawns = [{cells_in(cell)[0] for cell in own} for own in fields.get("pawns", [[], []])]
        self.end_phases()

    def fields(self):
        pawns = [[cell_name(cell) for cell in sorted(own)] for own in self.pawns]
        return super().fields() | {"phase": self.phase, "pawns": pawns}

    def fits(self, halves):
        return all(pips - 1 in near or pips + 1 in near for pips, near in halves if near)

    def end_phases(self):
        if self.phase == "tiles" and self.tiles_are_done():
            self.phase, self.hands = "pawns", [[], []]
        if self.phase == "pawns" and len(self.manned()) in (12, len(self.tops())):
            self.phase = "step"

    def manned(self):
        return self.pawns[0] | self.pawns[1]

    def loose_tiles(self):
        """The two cells of each tile that may be taken, but for pawns."""
        tops = self.tops()
        tiles = [(number, cells_in(move)) for number, move in enumerate(self.board)]
        return [
            sorted(cells)
            for number, cells in tiles
            if all(tops[cell].tile == number for cell in cells)
            and any(
                n not in tops or tops[n].height < tops[cell].height for cell in cells for n in around(cell)
            )
        ]

    def ends_from(self, start, tops):
        manned, enemy = self.manned(), self.pawns[1 - self.to_move]

        def free_beside(cell):
            free = [n for n in around(cell) if n in tops and n not in manned]
            return [n for n in free if abs(tops[n].height - tops[cell].height) <= 1]

        def climbs(cell):
            wanted = self.lowest if tops[cell].pips == self.highest else tops[cell].pips + 1
            return {n for n in free_beside(cell) if tops[n].pips == wanted}

        climbed, frontier = set(), free_beside(start)
        while frontier:
            new = climbs(frontier.pop()) - climbed
            climbed |= new
            frontier += new
        captures = {n for c in climbed for n in around(c) if n in enemy and tops[n].height == tops[c].height}
        return {*free_beside(start), *climbed, *captures}

    def steps(self):
        tops, loose = self.tops(), self.loose_tiles()
        for start in self.pawns[self.to_move]:
            for end in self.ends_from(start, tops):
                manned = self.manned() - {start} | {end}
                if self.pawns[1 - self.to_move] == {end} or any(manned.isdisjoint(tile) for tile in loose):
                    yield f"step@{cell_name(start)}:{cell_name(end)}"

    def moves(self):
        if self.phase == "tiles":
            return super().moves()
        if self.phase == "pawns":
            return {f"pawn@{cell_name(cell)}": 0 for cell in self.tops().keys() - self.manned()}
        if self.phase == "step":
            return dict.fromkeys(self.steps(), 0)
        free = [tile for tile in self.loose_tiles() if self.manned().isdisjoint(tile)]
        return {f"take@{cell_name(first)}:{cell_name(second)}": 0 for first, second in free}

    def play(self, move):
        own, enemy = self.pawns[self.to_move], self.pawns[1 - self.to_move]
        if self.phase == "tiles":
            super().play(move)
        elif self.phase == "pawns":
            own.update(cells_in(move))
            self.end_turn()
        elif self.phase == "step":
            start, end = cells_in(move)
            own.remove(start)
            own.add(end)
            enemy.discard(end)
            if enemy:
                self.phase = "take"
            else:
                self.end_turn()
        else:
            del self.board[self.tops()[cells_in(move)[0]].tile]
            self.phase = "step"
            self.end_turn()
        self.end_phases()

    def result(self):
        return ([0, 0], [1 - self.to_move]) if self.phase == "step" and not any(self.steps()) else None


class Hextwar2(Hextwar1):
    stacks = True
