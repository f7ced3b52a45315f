from tests.reference.game import around, connected
from tests.reference.hextiles import Hextiles


class Hextup(Hextiles):
    stacks = True

    def read(self, fields):
        super().read(fields)
        self.boneyards, self.owners = fields["boneyards"], fields["owners"]

    def fields(self):
        fields = super().fields() | {"boneyards": self.boneyards, "owners": self.owners}
        del fields["boneyard"]
        return fields

    def boneyard_of(self, seat):
        return self.boneyards[seat]

    def fits(self, halves):
        return all(pips in neighbours for pips, neighbours in halves if neighbours)

    def lay(self, move):
        super().lay(move)
        self.owners.append(self.to_move)

    def has_won(self, seat):
        own = {cell: top.pips for cell, top in self.tops().items() if self.owners[top.tile] == seat}
        values = range(self.lowest, self.highest + 1)
        ends = [cell for cell in own if own[cell] == self.lowest]
        if not self.options.get("sequential"):
            return any({own[cell] for cell in connected(start, own)} == set(values) for start in ends)
        for value in values[1:]:
            ends = {cell for end in ends for cell in around(end) if own.get(cell) == value}
        return bool(ends)

    def result(self):
        winners = [seat for seat in (0, 1) if self.has_won(seat)]
        return ([0, 0], winners or [0, 1]) if winners or self.tiles_are_done() else None
