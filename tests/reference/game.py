"""What all the games share, in a reading of the rules that is slow, plain and imports nothing of ours."""

from copy import deepcopy

ROUND_A_CELL = [(1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)]


def around(cell):
    return [(cell[0] + q, cell[1] + r) for q, r in ROUND_A_CELL]


def connected(start, cells):
    """The cells that a walk from `start` can reach without leaving `cells`."""
    found, frontier = {start}, [start]
    while frontier:
        for cell in around(frontier.pop()):
            if cell in cells and cell not in found:
                found.add(cell)
                frontier.append(cell)
    return found


def cell_name(cell):
    return f"{cell[0]},{cell[1]}"


def cells_in(move):
    return [tuple(map(int, cell.split(","))) for cell in move.split("@")[-1].split(":")]


def values_in(move):
    return [int(digit) for digit in move.split("@")[0]]


def tile_in(move):
    return "".join(sorted(move.split("@")[0]))


def placement(first_value, first, second_value, second):
    (low, here), (high, there) = sorted([(first_value, first), (second_value, second)])
    return f"{low}{high}@{cell_name(here)}:{cell_name(there)}"


class Game:
    """Built from the fields of a position that lists every tile.

    A game gives `moves()`, which maps each legal move to its points, `play(move)` and `result()`.
    """

    def __init__(self, fields):
        fields = deepcopy(fields)
        self.name, self.options = fields["game"], fields.get("options", {})
        self.board, self.hands = fields["board"], fields["hands"]
        self.seats = len(self.hands)
        self.scores, self.to_move = fields.get("scores", [0] * self.seats), fields.get("to_move", 0)
        self.read(fields)

    def fields(self):
        hands = [sorted(hand) for hand in self.hands]
        return {"board": self.board, "hands": hands, "scores": self.scores, "to_move": self.to_move}

    def end_turn(self):
        self.to_move = (self.to_move + 1) % self.seats

    def draw(self, boneyard):
        if boneyard:
            self.hands[self.to_move].append(boneyard.pop(0))

    def after(self, move):
        following = deepcopy(self)
        following.play(move)
        return following

    def perft(self, depth):
        if depth == 1:
            return len(self.moves())
        return sum(self.after(move).perft(depth - 1) for move in self.moves())


def most_points(scores):
    return scores, [seat for seat, score in enumerate(scores) if score == max(scores)]
