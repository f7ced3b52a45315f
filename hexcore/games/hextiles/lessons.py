"""What the Hextiles games share, in words: the deal, a turn, matching and the end."""

from collections.abc import Callable

from hexcore.common import counted
from hexcore.games.hextiles._deal import OPENING_CELLS
from hexcore.model import (
    Action,
    Cell,
    Guide,
    Layout,
    Passage,
    Rules,
    Sketch,
    contacts,
    hands_in_words,
    pips_after,
    sentences,
    top_view,
)

EQUAL = "Two hexagons match when they show the same number of pips."
ONE_APART = "Two hexagons match when one has exactly one pip more than the other."
MATCH_ALL = "Each half of your tile must match every hexagon that it touches."
MATCH_ONE = "Each half of your tile that touches other tiles must match at least one hexagon beside it."
STACKING = (
    "You may instead lay your tile on top, as a bridge across two different tiles. The two hexagons "
    "under it must be at the same height, and each half must cover the same pips as its own."
)
HANDS_COUNT = "Then each player adds the pips left in the other's hand to their own score."
ALL_HANDS_COUNT = "Then each player adds the pips left in all the other hands to their own score."


def adding_up_to(total: int) -> str:
    return f"Two hexagons match when their pips add up to {total}."


def tile(first: int, here: Cell, second: int, there: Cell) -> Action:
    """A placement in its standard form."""
    low, high = sorted([(first, here), (second, there)])
    return Action("place", (low[0], high[0]), (low[1], high[1]))


def opening(double: int) -> Action:
    return Action("place", (double, double), OPENING_CELLS)


def with_article(pips: int) -> str:
    return "a blank" if pips == 0 else f"an {pips}" if pips == 8 else f"a {pips}"


class HextilesGuide(Guide):
    stops = "Laying stops when the boneyard is empty and nobody has a tile that fits."

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def matches(self, new: int, old: int) -> bool:
        return new == old

    # Passages

    def start(self) -> Passage:
        rules = self.rules
        return Passage(
            "Getting ready",
            sentences(
                f"A tile is two hexagons joined together, each with {rules.values[0]} to {rules.values[-1]} "
                "pips.",
                self.sets(),
                f"Each player takes {counted(rules.options['pool_size'], 'tile')}, and any others lie face "
                "down as the boneyard.",
                hands_in_words(rules.options["open_hands"]),
                "One player opens with a double, picked at random, and the next player goes on.",
            ),
        )

    def sets(self) -> str:
        return f"There are {len(self.rules.tiles)} tiles, no two alike."

    def turn(self) -> Passage:
        return Passage(
            "Your turn",
            "Lay one of your tiles so that it touches those on the table. Then draw a tile, if any is left. "
            "If you have a tile that fits, you must play.",
        )

    def blocked(self) -> Passage:
        return Passage(
            "If nothing fits",
            "Draw a tile and try again, until one fits. If there is nothing left to draw, you pass.",
        )

    def end_by_points(self) -> Passage:
        if self.rules.seats > 2:
            return Passage("The end", sentences(self.stops, ALL_HANDS_COUNT, "The highest score wins."))
        return Passage("The end", sentences(self.stops, HANDS_COUNT, "The higher score wins."))

    # Pictures

    def some_values(self, wanted: int) -> list[int]:
        """Low ones in a row, without a blank if the set can spare it. A small set repeats itself."""
        values = self.rules.values
        first = values[0] == 0 and len(values) > wanted
        return [values[(first + n) % len(values)] for n in range(wanted)]

    def sketch(self, double: int, *moves: Action, caption: str) -> Sketch:
        """Seat 0 has opened with the double, at 0,0 and 1,0."""
        opened = Layout((opening(double),), (0,) * self.rules.seats, 1)
        return Sketch(self.rules.first_layout(opened, ()), moves, caption)

    # Moves

    def deed(self, layout: Layout, move: Action, points: int) -> str:
        if move.kind == "draw":
            return "draws a tile, as none fits"
        if move.kind == "pass":
            return "passes, as no tile fits"
        name = self.rules.tile_words(move.values)
        if under := top_view(layout.board).get(move.cells[0]):
            laying = f"stacks the {name} on level {under.height + 1}"
        else:
            laying = f"lays the {name} {beside(layout, move, self.matches)}"
        return ", ".join(filter(None, [laying, self.outcome(layout, move, points)]))

    def outcome(self, layout: Layout, placement: Action, points: int) -> str:
        """What a placement achieves, if anything, as in "closing an area for 12 points"."""
        return ""


def beside(layout: Layout, placement: Action, matches: Callable[[int, int], bool]) -> str:
    """Where a tile lies, told by the pips that it matches, or else by any that it touches."""
    pips = pips_after(layout, placement)
    touching = [(pips[new], pips[old]) for new, old in contacts(layout, placement)]
    neighbour_of = dict([pair for pair in touching if matches(*pair)] or touching)
    if placement.values[0] == placement.values[1]:
        return f"beside {with_article(*neighbour_of.values())}"
    halves = (f"its {new or 'blank'} beside {with_article(old)}" for new, old in neighbour_of.items())
    return "with " + " and ".join(halves)
