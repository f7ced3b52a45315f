"""Every way to deal the unseen tiles of a position."""

import math
from collections.abc import Iterator
from itertools import combinations, permutations, product
from typing import NamedTuple

from hexcore.model import Position, mask_of, members


class PossibleDeal(NamedTuple):
    hands: tuple[int, ...]
    yards: tuple[tuple[int, ...], ...]
    chance: float = 1


def deal_count(position: Position) -> int:
    holdings = position.holdings
    orders = math.prod(math.factorial(unseen.bit_count()) for unseen in holdings.unseen)
    counts = (count for hand, count in zip(holdings.hands, holdings.counts, strict=True) if hand is None)
    return orders // math.prod(map(math.factorial, counts))


def deals_of(position: Position) -> Iterator[PossibleDeal]:
    rules, holdings = position.rules, position.holdings
    if None in holdings.hands:
        seat = holdings.hands.index(None)
        for hand in combinations(members(holdings.may_hold(rules, seat)), holdings.counts[seat]):
            yield from deals_of(position._replace(holdings=holdings.revealing(rules, seat, mask_of(hand))))
        return
    orders = [
        permutations(members(unseen)) if order is None else [order]
        for order, unseen in zip(holdings.yards, holdings.unseen, strict=True)
    ]
    hands = tuple(hand or 0 for hand in holdings.hands)
    yield from (PossibleDeal(hands, yards) for yards in product(*orders))
