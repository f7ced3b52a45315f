"""Heptalion in words."""

from collections.abc import Iterator

from hexcore.common import counted, listed
from hexcore.games.heptalion.board import SYMBOLS, placements_on
from hexcore.model import Action, Guide, Layout, Passage, Rules, Sketch, hands_in_words, sentences


class HeptalionGuide(Guide):
    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def passages(self) -> list[Passage]:
        rules = self._rules
        places: dict[tuple[int, ...], list[Action]] = {values: [] for values in rules.tiles}
        for place in placements_on(rules.options["board"]):
            places[place.values].append(place)
        fewest, most = min(map(len, places.values())), max(map(len, places.values()))
        room = counted(most, "place") if fewest == most else f"at most {counted(most, 'place')}"
        each, spare = divmod(len(rules.tiles), rules.seats)
        is_open = rules.options["open_hands"]
        return [
            Passage("The aim", "Be the last player who can still lay a tile."),
            Passage(
                "Getting ready",
                sentences(
                    f"Each of the {len(rules.tiles)} tiles shows two of these symbols: {listed(SYMBOLS)}.",
                    f"Each of the {rules.seats} players gets {each} tiles.",
                    "The one left over lies face up, and nobody plays it." * spare,
                    hands_in_words(is_open),
                    "Still, you can tell that the other player has all that you lack."
                    * (rules.seats == 2 and not is_open),
                ),
            ),
            Passage(
                "Your turn",
                "Find two free squares, side by side or one above the other, that show the symbols of one of "
                "your tiles. Cover them with that tile. You never draw new tiles.",
                self._covering(places),
            ),
            Passage(
                "How to win",
                f"There are no points. A tile has {room} on this board, and every move covers some up. "
                "Keep places free for your own tiles, and spoil those that others need.",
                self._spoiling(places),
            ),
            Passage(
                "If nothing fits",
                "If you cannot lay a tile on your turn, or have none left, you are out. "
                + (
                    "The other player wins."
                    if rules.seats == 2
                    else "The rest play on, and the last one in wins."
                ),
            ),
        ]

    def _covering(self, places: dict[tuple[int, ...], list[Action]]) -> Iterator[Sketch]:
        unequal_first = sorted(places, key=lambda values: values[0] == values[1])
        for values in filter(places.get, unequal_first):
            yield self._sketch(places[values][:1], "The player {move}.")

    def _spoiling(self, places: dict[tuple[int, ...], list[Action]]) -> Iterator[Sketch]:
        """Other tiles cover a square of each place that one tile has."""
        every = [place for own in places.values() for place in own]
        for values in sorted(
            filter(places.get, places), key=lambda each: (len(places[each]), each[0] == each[1])
        ):
            moves: list[Action] = []
            for place in places[values]:
                if not any(_overlap(place, move) for move in moves):
                    rivals = (rival for rival in every if rival.values != values and _overlap(rival, place))
                    moves += [rival for rival in rivals if _can_follow(rival, moves)][:1]
            if all(any(_overlap(place, move) for move in moves) for place in places[values]):
                name = self._rules.tile_words(values)
                caption = (
                    f"The outlined tile spoils the last place for the {name}. Its owner can never lay it."
                )
                yield self._sketch(moves, caption, values)

    def _sketch(self, moves: list[Action], caption: str, held: tuple[int, ...] = ()) -> Sketch:
        rules = self._rules
        used = {held, *(move.values for move in moves)}
        spare = next((number for number, values in enumerate(rules.tiles) if values not in used), None)
        discard = spare if len(rules.tiles) % rules.seats else None
        return Sketch(Layout((), (0,) * rules.seats, 0, discard=discard), tuple(moves), caption)

    def deed(self, layout: Layout, move: Action, points: int) -> str:
        if move.kind == "pass":
            return "goes out, as no tile fits"
        first, second = (SYMBOLS[value] for value in move.values)
        if first == second:
            return f"covers two {first}{'es' if first.endswith('s') else 's'}"
        return f"covers a {first} and a {second}"


def _overlap(one: Action, other: Action) -> bool:
    return not set(one.cells).isdisjoint(other.cells)


def _can_follow(place: Action, moves: list[Action]) -> bool:
    return not any(place.values == move.values or _overlap(place, move) for move in moves)
