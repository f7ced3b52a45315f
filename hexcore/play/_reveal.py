"""Learning a hand that was only a count. A record keeps this as the entry `reveal@SEAT=TILE,TILE`."""

import re
from collections.abc import Iterable

from hexcore.common import MoveError, PositionError, quoted, tidy
from hexcore.model import Position, mask_of, parse_values, split_tiles
from hexcore.native import game_at
from hexcore.play._moves import settled

_ENTRY = re.compile(r"reveal@([0-9]{1,3})=(.*)")


def parse_reveal(entry: object) -> tuple[int, str] | None:
    match = _ENTRY.fullmatch(tidy(entry)) if isinstance(entry, str) and "=" in entry else None
    return (int(match[1]), match[2]) if match else None


def reveal(position: Position, seat: int, tiles: str | Iterable[object]) -> tuple[Position, str]:
    """The position with a seat's hand listed, and the entry that records it."""
    rules, holdings = position.rules, position.holdings
    if not 0 <= seat < rules.seats:
        raise PositionError(f"reveal: there is no seat {quoted(seat)}; use 0 to {rules.seats - 1}")
    try:
        numbers = [
            rules.tile_number(parse_values(tile, rules.symbols))
            for tile in (split_tiles(tiles) if isinstance(tiles, str) else tiles)
        ]
    except MoveError as error:
        raise PositionError(f"reveal: {error}") from None
    hand = mask_of(set(numbers))
    if not len(numbers) == hand.bit_count() == holdings.counts[seat]:
        raise PositionError(
            f"reveal: seat {seat} holds {holdings.counts[seat]} tiles; list each of them once"
        )
    if elsewhere := rules.names_of(hand & ~holdings.may_hold(rules, seat)):
        raise PositionError(f"reveal: {elsewhere[0]} is elsewhere, so seat {seat} cannot hold it; check it")
    revealed = position._replace(holdings=holdings.revealing(rules, seat, hand))
    game_at(revealed).audit(revealed.layout, revealed.holdings)
    return settled(revealed), f"reveal@{seat}={','.join(rules.names_of(hand))}"
