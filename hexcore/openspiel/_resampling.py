"""Another history that a seat cannot tell from the true one."""

import random
from collections.abc import Iterator

from hexcore.inference import Evidence
from hexcore.model import ASIDE, TABLE, YARD, Clue, Event, Lack, Position, Transfer, mask_of, members
from hexcore.native.journeys import Journeys
from hexcore.openspiel._nodes import Node, before_the_deal, placeable, turn_at, undrawn


def resample(node: Node, viewer: int, rng: random.Random) -> tuple[Node, list[int]]:
    """A root and the actions from it. They depend only on what the viewer has seen, and on `rng`."""
    rules = node.rules
    if rules.options["open_hands"]:
        return _root(node, node.origin), [event.action for event in node.events if event.action is not None]
    evidence = [_evidence(node, number, viewer) for number in range(rules.set_count)]
    while True:
        journeys = [each.journeys(rng) for each in evidence]
        if _keeps_the_turn(node, journeys[0]):
            break
    tiles = [iter(each.tiles()) for each in journeys]  # by set, that of each transfer in turn
    root = _root(node, node.origin and _redealt(node.origin, tiles))
    actions = [
        _action(node, event, None if event.tile is None else next(tiles[rules.set_of(event.seat)]))
        for event in node.events
    ]
    return root, [action for action in actions if action is not None]


def _root(node: Node, origin: Position | None) -> Node:
    return turn_at(origin, node.encoding_name) if origin else before_the_deal(node.rules, node.encoding_name)


def _evidence(node: Node, number: int, viewer: int) -> Evidence:
    rules, origin = node.rules, node.origin
    places = [YARD if origin is None else TABLE] * len(rules.tiles)
    clues: list[Clue] = []
    if origin:
        for tile in members(undrawn(origin.holdings, number)):
            places[tile] = YARD
        for seat, hand in enumerate(origin.holdings.hands):
            for tile in members(hand or 0) if rules.set_of(seat) == number else ():
                places[tile] = seat
                clues.append(Transfer(YARD, seat, tile if seat == viewer else None))
        clues += [Lack(seat, placeable(origin)) for seat in origin.layout.out]
    for event in node.events:
        if rules.set_of(event.seat) == number:
            clues += [Lack(event.seat, event.lacking)] if event.lacking else []
            if event.tile is not None:
                seen = None if event.is_hidden_from(viewer) else event.tile
                clues.append(Transfer(event.source, event.target, seen))
                places[event.tile] = event.target
    unseen = [tile for tile, place in enumerate(places) if place not in (viewer, TABLE)]
    for tile, place in zip(unseen, sorted(places[tile] for tile in unseen), strict=True):
        places[tile] = place  # so that nothing is left of where they really are
    return Evidence(tuple(clues), tuple(places), mask_of(unseen))


def _keeps_the_turn(node: Node, journeys: Journeys) -> bool:
    """Where a blocked seat goes out at once, everyone knows that the mover can place."""
    if node.position is None or node.player < 0:
        return True
    return node.rules.may_be_to_move(bool(journeys.hands()[node.player] & placeable(node.position)))


def _action(node: Node, event: Event, tile: int | None) -> int | None:
    if event.cover is None or event.action is None or tile is None:
        return event.action
    first_swap = node.encoding.count - len(node.rules.tiles)  # in either encoding, the swaps come last
    return first_swap + tile if event.target == ASIDE else tile


def _redealt(origin: Position, tiles: list[Iterator[int]]) -> Position:
    """Takes the first transfers, which deal the hands."""
    rules, holdings = origin.rules, origin.holdings
    unseen = [undrawn(holdings, number) for number in range(rules.set_count)]
    hands = []
    for seat, hand in enumerate(holdings.hands):
        hands.append(mask_of(next(tiles[rules.set_of(seat)]) for _ in range(holdings.counts[seat])))
        unseen[rules.set_of(seat)] ^= (hand or 0) ^ hands[-1]
    yards = (None,) * rules.set_count
    return origin._replace(holdings=holdings._replace(hands=tuple(hands), yards=yards, unseen=tuple(unseen)))
