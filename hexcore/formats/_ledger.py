"""Accounts for every tile of a position file: in a hand, in a boneyard, set aside or unseen."""

import re
from typing import Any

from hexcore.common import (
    PositionError,
    Where,
    as_list,
    blaming,
    quoted,
    read_integer,
    where_text,
)
from hexcore.model import Holdings, Layout, Position, Rules, mask_of, parse_values, split_tiles


class Ledger:
    """Notes where each tile is listed, so that none is listed twice."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._places: list[dict[int, Where]] = [{} for _ in range(rules.set_count)]

    def enter(self, values: tuple[int, ...], seat: int, where: Where) -> int:
        with blaming(where):
            tile, places = self._rules.tile_number(values), self._places[self._rules.set_of(seat)]
        if tile in places:
            twice, other = f"{self._rules.names[tile]} is used twice, also", places[tile]
            plainly = f"{twice} {_in_plain_words(other)}"
            raise PositionError.at(where, f"{twice} in {where_text(other)}", "remove one", plainly)
        places[tile] = where
        return tile

    def enter_all(self, tiles: object, seat: int, where: Where) -> tuple[int, ...]:
        with blaming(where):
            typed = split_tiles(tiles) if isinstance(tiles, str) else as_list(tiles)
            values = [parse_values(tile, self._rules.symbols) for tile in typed]
        return tuple(self.enter(tile, seat, where) for tile in values)

    def unlisted(self, tile_set: int) -> int:
        return self._rules.whole_set & ~mask_of(self._places[tile_set])


def read_tiles(fields: dict[str, Any], rules: Rules, layout: Layout, ledger: Ledger) -> Position:
    hands: list[int | None] = []
    counts = []
    for seat, typed in enumerate(fields["hands"]):
        count = _count(typed, ("hands", seat))
        hand = mask_of(ledger.enter_all(typed, seat, ("hands", seat))) if count is None else None
        hands.append(hand)
        counts.append(count or (hand or 0).bit_count())
    yards = rules.read_yards(fields, ledger.enter_all)
    if rules.kind_due(layout):
        if any(counts) or any(yards):
            raise PositionError.at(
                "hands", "after the phase 'tiles', hands and boneyard are empty", "empty them"
            )
        return Position(rules, layout, Holdings.listing((0,) * rules.seats, ((),)))
    has_counts = any(count and hand is None for hand, count in zip(hands, counts, strict=True))
    layout = rules.read_set_aside(fields, layout, ledger.enter_all, ledger.unlisted(0), has_counts)
    unseen = tuple(map(ledger.unlisted, range(rules.set_count)))
    sizes = []
    for tile_set, order in enumerate(yards):
        seats = [
            seat for seat in range(rules.seats) if rules.set_of(seat) == tile_set and hands[seat] is None
        ]
        held, left = sum(counts[seat] for seat in seats), unseen[tile_set].bit_count()
        if order is not None and left and not seats:
            missing = ", ".join(rules.names_of(unseen[tile_set])[:8]) + (", ..." if left > 8 else "")
            but = f"but these are missing: {missing}"
            fault, plainly = f"every tile is to be listed, {but}", f"every tile must be somewhere, {but}"
            raise PositionError.at(rules.spare_field, fault, "add them", plainly)
        if held > left or (order is not None and held != left):
            counted = f"the counts add up to {held}, but {left} tiles are"
            raise PositionError.at("hands", f"{counted} unlisted", "correct them", f"{counted} unseen")
        sizes.append(left - held if order is None else len(order))
    holdings = Holdings(tuple(hands), tuple(counts), tuple(yards), tuple(sizes), unseen)
    return Position(rules, layout, holdings.deduced(rules))


def _in_plain_words(where: Where) -> str:
    match where:
        case "board", _:
            return "on the table"
        case "hands", seat:
            return f"in seat {seat}'s hand"
    return f"in {where_text(where)}"


def _count(hand: object, where: Where) -> int | None:
    if isinstance(hand, list) or (isinstance(hand, str) and len(split_tiles(hand)) > 1):
        return None
    try:
        count = read_integer(hand)
    except ValueError:
        count = None
    is_tile = isinstance(hand, str) and re.fullmatch("0[0-9]+", hand.strip())  # "03" is no way to write 3
    if is_tile or count is None:
        cure = 'write a list such as ["03", "15"], or a count'
        raise PositionError.at(
            where, f"{quoted(hand)} is not a hand", cure, "its count must be a whole number"
        )
    if not 0 <= count < 1000:
        raise PositionError.at(where, f"a hand cannot hold {quoted(count)} tiles", "count them again")
    return count
