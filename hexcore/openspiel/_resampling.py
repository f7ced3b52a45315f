"""Another history that a seat cannot tell from the true one."""

import random

from hexcore.encoding import actions_for
from hexcore.model import ASIDE, TABLE, YARD, Event, Position, mask_of, members
from hexcore.openspiel._nodes import Node, before_the_deal, placeable, turn_at, undrawn
from hexcore.openspiel._paths import Transfer, anywhere_but, bit, draw_paths, place_at


def resample(node: Node, viewer: int, rng: random.Random) -> tuple[Node, list[int]]:
    """A root and the actions from it. They depend only on what the viewer has seen, and on `rng`."""
    rules = node.rules
    if rules.options["open_hands"]:
        root = turn_at(node.origin) if node.origin else before_the_deal(rules)
        return root, [event.action for event in node.events if event.action is not None]
    while True:
        paths = [_paths_of_set(node, number, viewer, rng) for number in range(rules.set_count)]
        if _keeps_the_turn(node, paths):
            break
    actions = [
        _action(node, event, moment, paths[rules.set_of(event.seat)])
        for moment, event in enumerate(node.events)
        if event.action is not None
    ]
    return turn_at(_redealt(node.origin, paths)) if node.origin else before_the_deal(rules), actions


def _paths_of_set(node: Node, number: int, viewer: int, rng: random.Random) -> list[int]:
    places = _first_places(node, number)
    barred = [anywhere_but(0, place) if place in (viewer, TABLE) else 0 for place in places]
    lacks = [(0, seat, placeable(node.origin)) for seat in node.origin.layout.out] if node.origin else []
    transfers = []
    for moment, event in enumerate(node.events):
        if node.rules.set_of(event.seat) != number:
            continue
        lacks.append((moment, event.seat, event.lacking))
        if event.tile is not None:
            seen = not event.is_hidden_from(viewer)
            transfers.append(Transfer(moment, event.source, event.target, event.tile if seen else None))
            places[event.tile] = event.target
            if seen:
                barred[event.tile] |= anywhere_but(moment, event.source) | anywhere_but(
                    moment + 1, event.target
                )
    for moment, seat, tiles in lacks:
        for tile in members(tiles):
            barred[tile] |= bit(moment, seat)
    unseen = [tile for tile, place in enumerate(places) if place not in (viewer, TABLE)]
    shuffled = rng.sample(sorted(places[tile] for tile in unseen), len(unseen))
    for tile, place in zip(unseen, shuffled, strict=True):
        places[tile] = place
    return draw_paths(places, transfers, barred, len(node.events), rng)


def _first_places(node: Node, number: int) -> list[int]:
    rules = node.rules
    if node.origin is None:
        return [YARD] * len(rules.tiles)
    holdings, places = node.origin.holdings, [TABLE] * len(rules.tiles)
    hands = {seat: hand or 0 for seat, hand in enumerate(holdings.hands) if rules.set_of(seat) == number}
    for place, tiles in (hands | {YARD: undrawn(holdings, number)}).items():
        for tile in members(tiles):
            places[tile] = place
    return places


def _tiles_at(paths: list[int], moment: int, place: int) -> int:
    return mask_of(tile for tile, path in enumerate(paths) if place_at(path, moment) == place)


def _keeps_the_turn(node: Node, paths: list[list[int]]) -> bool:
    """Where a blocked seat goes out at once, everyone knows that the mover can place."""
    if not node.rules.seats_go_out or node.position is None or node.player < 0:
        return True
    return bool(_tiles_at(paths[0], len(node.events), node.player) & placeable(node.position))


def _action(node: Node, event: Event, moment: int, paths: list[int]) -> int:
    assert event.action is not None
    if event.cover is None:
        return event.action
    journey = bit(moment, event.source) | bit(moment + 1, event.target)
    tile = next(tile for tile, path in enumerate(paths) if path & journey == journey)
    if event.target != ASIDE:
        return tile
    assert node.position
    return actions_for(node.rules).number(f"swap@{node.rules.names[tile]}", node.position.layout)


def _redealt(origin: Position, paths: list[list[int]]) -> Position:
    rules = origin.rules
    holdings = origin.holdings._replace(
        hands=tuple(_tiles_at(paths[rules.set_of(seat)], 0, seat) for seat in range(rules.seats)),
        yards=(None,) * rules.set_count,
        unseen=tuple(_tiles_at(of_set, 0, YARD) for of_set in paths),
    )
    return origin._replace(holdings=holdings)
