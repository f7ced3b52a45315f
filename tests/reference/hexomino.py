from tests.reference.game import Game, around, cell_name, cells_in, most_points, tile_in, values_in


def corners_of(cell):
    """Top, lower right and lower left, each named by the cell whose top corner it is."""
    q, r = cell
    return [(q, r), (q, r + 1), (q - 1, r + 1)]


def opening_rank(tile):
    values = sorted(values_in(tile), reverse=True)
    return len(set(values)) == 1, sum(values), values


class Hexomino(Game):
    """After a swap the tile lies last in the bag: whoever compares must supply the shuffled order."""

    def read(self, fields):
        self.boneyard = fields["boneyard"]
        self.numbers = self.options.get("side", "numbers") == "numbers"
        self.blocked = -self.options.get("blocked_cost", 10)

    def fields(self):
        return super().fields() | {"boneyard": self.boneyard}

    def points(self, tile, sides):
        triple = len(set(tile)) == 1
        if self.numbers:
            return sum(values_in(tile)) + 10 * max(0, sides - 2) + 5 * triple
        return sides + 2 * triple if sides >= 2 else 0

    def placements(self, tiles):
        laid, circles = set(), {}
        for move in self.board:
            laid.update(cells_in(move))
            circles.update(zip(corners_of(cells_in(move)[0]), move[:3], strict=True))
        needed = 2 if self.numbers and len(laid) > 1 else 1
        for cell in {near for taken in laid for near in around(taken)} - laid:
            sides = len(laid.intersection(around(cell)))
            wanted = [circles.get(corner) for corner in corners_of(cell)]
            for tile in tiles if sides >= needed else ():
                for turned in {tile, tile[1:] + tile[:1], tile[2:] + tile[:2]}:
                    if all(there in (None, value) for there, value in zip(wanted, turned, strict=True)):
                        yield f"{turned}@{cell_name(cell)}", self.points(tile, sides)

    def moves(self):
        if self.result():
            return {}
        hand = self.hands[self.to_move]
        if placements := dict(self.placements(hand)):
            return placements
        if self.boneyard:
            return {f"swap@{tile}": self.blocked for tile in hand}
        return {"pass": self.blocked * bool(hand)}

    def play(self, move):
        self.scores[self.to_move] += self.moves()[move]
        self.draw(self.boneyard)
        if move.startswith("swap"):
            self.hands[self.to_move].remove(move[5:])
            self.boneyard.append(move[5:])
        elif move != "pass":
            self.hands[self.to_move].remove(tile_in(move))
            self.board.append(move)
        self.end_turn()

    def result(self):
        if any(self.placements([tile for tiles in [*self.hands, self.boneyard] for tile in tiles])):
            return None
        left = [sum(map(int, "".join(hand))) * self.numbers for hand in self.hands]
        return most_points([score - values for score, values in zip(self.scores, left, strict=True)])
