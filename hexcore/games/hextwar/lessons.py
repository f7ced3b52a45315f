"""Hextwar I and II in words."""

from hexcore.games.hextiles.lessons import MATCH_ONE, ONE_APART, STACKING, HextilesGuide, tile, with_article
from hexcore.model import Action, Layout, Passage, Rules, Sketch, neighbours, sentences, top_view


class HextwarGuide(HextilesGuide):
    def __init__(self, rules: Rules, pawns_a_seat: int, stacks: bool) -> None:
        super().__init__(rules)
        self._pawns_a_seat, self._stacks = pawns_a_seat, stacks

    def matches(self, new: int, old: int) -> bool:
        return abs(new - old) == 1

    def passages(self) -> list[Passage]:
        aim = (
            "Build a battlefield of tiles together, put your pawns on it, and fight as it shrinks. "
            "The last player who can move wins."
        )
        return [Passage("The aim", aim), self.start(), *self._building(), *self._battle()]

    def _building(self) -> list[Passage]:
        a, b, c = self.some_values(3)
        fitting = self.sketch(a, tile(b, (2, 0), c, (3, 0)), caption="The player {move}.")
        caption = "The outlined tile lies across two others, on the same pips as its own."
        stacked = self.sketch(a, *fitting.moves, tile(a, (1, 0), b, (2, 0)), caption=caption)
        return [
            self.turn()._replace(heading="First, build"),
            Passage("What fits", sentences(ONE_APART, MATCH_ONE), [fitting]),
            *[Passage("Stacking", STACKING, [stacked])] * self._stacks,
            self.blocked(),
        ]

    def _battle(self) -> list[Passage]:
        values = self.rules.values
        a, b, c = self.some_values(3)
        field = tile(a, (0, 0), a, (1, 0)), tile(b, (2, -1), c, (2, -2)), tile(b, (2, -3), b, (3, -4))
        before = Layout(field, (0, 0), 0, phase="step", pawns=(((0, 0),), ((2, -3),)))
        capture = Sketch(
            before,
            (Action("step", (), ((0, 0), (2, -3))),),
            f"The pawn steps to the {a} beside it, climbs to the {b} and the {c}, and captures the last "
            "enemy pawn to win.",
        )
        take = Sketch(
            before,
            (Action("step", (), ((0, 0), (1, 0))), Action("take", (), tuple(sorted(field[1].cells)))),
            "Only the crossed tile has no pawn on it. Once it is gone, the other player has none to take, "
            "and loses.",
        )
        heights = "A pawn goes up or down one level at most at a time, and captures only on its own level."
        edge = "an empty space, or a lower tile, beside it" if self._stacks else "an empty space beside it"
        return [
            Passage(
                "Next, put down pawns",
                sentences(
                    self.stops,
                    "Put away any tiles that you still hold. Now take turns to stand a pawn on a free "
                    f"hexagon, until you have {self._pawns_a_seat} each or there is no room.",
                ),
            ),
            Passage(
                "Then, battle",
                sentences(
                    "On each turn, move one pawn and then take one tile away. The pawn steps to any free "
                    "hexagon beside it. From there it may climb, as often as you like, to a free neighbour "
                    f"with one pip more; after {values[-1]} comes {values[0]}. Once it has climbed, it may "
                    "finish on an enemy pawn next to it, and capture that. It may not pass through a pawn, "
                    "or come back to where it began.",
                    heights * self._stacks,
                ),
                [capture],
            ),
            Passage(
                "Taking a tile",
                f"The tile that you take must have nothing on it, and {edge}. "
                "You may not move your pawn so that no tile can be taken.",
                [take],
            ),
            Passage(
                "The end",
                "If you cannot move a pawn and then take a tile, you lose. "
                "Capture the last enemy pawn, and you win on the spot.",
            ),
        ]

    def deed(self, layout: Layout, move: Action, points: int) -> str:
        if move.kind not in ("pawn", "step", "take"):
            return super().deed(layout, move, points)
        shown = top_view(layout.board)
        pips = [shown[cell].value for cell in move.cells]
        if move.kind == "pawn":
            return f"puts a pawn on {with_article(pips[0])}"
        if move.kind == "take":
            return f"takes away the {self.rules.tile_words(tuple(sorted(pips)))}"
        moving = f"moves a pawn from {with_article(pips[0])}"
        if self.rules.captured(layout, move):
            is_last = len(layout.pawns[1 - layout.to_move]) == 1
            return f"{moving} and captures {'the last one' if is_last else 'one'} on {with_article(pips[1])}"
        if move.cells[1] in neighbours(move.cells[0]):
            return f"{moving} to the {pips[1] or 'blank'} beside it"
        return f"{moving} and climbs to {with_article(pips[1])}"
