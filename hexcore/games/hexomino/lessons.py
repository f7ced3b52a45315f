"""Hexomino in words."""

from hexcore.common import counted
from hexcore.model import Action, Guide, Layout, Passage, Rules, Sketch, contacts, hands_in_words, sentences

# A ring of tiles round the highest triple: each one's values, counted from the lowest, and its cell.
_FLOWER = (
    ((5, 5, 5), (0, 0)),
    ((3, 4, 5), (1, 0)),
    ((5, 0, 1), (0, 1)),
    ((5, 1, 2), (-1, 1)),
    ((2, 5, 0), (-1, 0)),
    ((4, 5, 2), (0, -1)),
    ((1, 3, 5), (1, -1)),
)


class HexominoGuide(Guide):
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._has_numbers = rules.options["side"] == "numbers"

    def passages(self) -> list[Passage]:
        marks = self._rules.face
        if self._has_numbers:
            touch = "It must touch at least two tiles; only the second tile of the game may touch just one."
            scoring = (
                "Add up the three numbers on your tile. Add 10 if it touches on three sides, 20 for four, "
                "30 for five and 40 for six. A triple earns 5 more. The opening tile scores too."
            )
            hands = "Then take the numbers left in your hand off your score."
        else:
            touch = "It must touch at least one tile."
            scoring = (
                "A tile that touches two or more others scores a point for each of them, and 2 more if it is "
                "a triple. A tile that touches only one scores nothing."
            )
            hands = "Tiles left in your hand do not count."
        return [
            Passage(
                "The aim", f"Score the most points, by fitting tiles so that their {marks} make circles."
            ),
            self._start(),
            Passage(
                "Your turn",
                "Lay one of your tiles. Then draw one from the bag, if any is left. "
                "If you have a tile that fits, you must play.",
            ),
            Passage(
                "What fits",
                sentences(
                    f"Turn your tile as you like, but do not flip it. Where parts of a circle meet, their "
                    f"{marks} must be the same.",
                    touch,
                ),
                [self._sketch(3, "The outlined tile completes a circle, and scores {points}.")],
            ),
            Passage("Scoring", scoring, [self._sketch(7, "The outlined tile scores {points}: {why}.")]),
            self._blocked(),
            Passage(
                "The end",
                sentences(
                    "The game ends when no tile fits, in any hand or in the bag.",
                    hands,
                    "The highest score wins.",
                ),
            ),
        ]

    def _start(self) -> Passage:
        rules = self._rules
        extent = f"a number from {rules.values[0]} to {rules.values[-1]}" if self._has_numbers else "a colour"
        legend = rules.legend()
        return Passage(
            "Getting ready",
            sentences(
                f"There are {len(rules.tiles)} tiles. Each has a part of a circle at three of its corners, "
                f"and each part has {extent}. A tile with three alike is a triple.",
                legend and f"{legend}.",
                f"Each of the {rules.seats} players takes {counted(rules.options['hand_size'], 'tile')}, and "
                "any others stay in the bag.",
                hands_in_words(rules.options["open_hands"]),
                "Whoever has the highest triple opens with it. If nobody has one, the highest total opens.",
            ),
        )

    def _blocked(self) -> Passage:
        cost = self._rules.options["blocked_cost"]
        price = f"Either way you lose {counted(cost, 'point')}, unless your hand is empty."
        return Passage(
            "If nothing fits",
            sentences(
                "Swap: draw a new tile, and mix one of your old ones into the bag. That ends your turn. "
                "If the bag is empty, you pass.",
                price if cost else "Neither costs any points.",
            ),
        )

    def _sketch(self, tiles: int, caption: str) -> Sketch:
        rules = self._rules
        opening, *moves = (
            Action("place", tuple(rules.values[rank] for rank in ranks), (cell,))
            for ranks, cell in _FLOWER[:tiles]
        )
        scores = rules.opening_points(opening.values), *(0,) * (rules.seats - 1)
        return Sketch(Layout((opening,), scores, 1), tuple(moves), caption)

    def deed(self, layout: Layout, move: Action, points: int) -> str:
        if move.kind != "place":
            blocked = "swaps a tile, as none fits" if move.kind == "swap" else "passes, with no tile to lay"
            return f"{blocked}, and loses {counted(-points, 'point')}" if points else blocked
        name = self._rules.tile_words(tuple(sorted(move.values)))
        if len(set(move.values)) == 1:
            name = f"triple {self._rules.value_names[move.values[0]]}"
        laying = f"lays the {name} against {counted(len(contacts(layout, move)), 'tile')}"
        return f"{laying}, for {counted(points, 'point')}" if points else laying
