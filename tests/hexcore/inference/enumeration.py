"""Every way in which the unseen hands could have come about, followed move by move."""

from collections import Counter
from itertools import combinations

import hexcore


def tile_of(text):
    return "".join(sorted(text.removeprefix("swap@").split("@")[0]))


def exact_hands(record):
    """The chance of each tuple of hands, for a seat's record of a game with one unseen set."""
    start = record.at(0)
    weights = Counter(dict.fromkeys(_deals(start.hands, _unseen(start)), 1.0))
    for ply, entry in enumerate(record.history):
        before = record.at(ply)
        if not (entry == "pass" and before.position.excused):
            weights = _after(weights, before, entry)
    return {hands: weight / weights.total() for (hands, _), weight in weights.items()}


def _unseen(view):
    rules, holdings = view.position.rules, view.position.holdings
    return frozenset(rules.names_of(holdings.unseen[rules.set_of(holdings.hands.index(None))]))


def _deals(hands, tiles):
    """Each as the hands and the boneyard."""
    if not hands:
        yield (), tiles
        return
    is_count = isinstance(hands[0], int)
    for hand in map(frozenset, combinations(sorted(tiles), hands[0]) if is_count else [hands[0]]):
        for others, yard in _deals(hands[1:], tiles - hand if is_count else tiles):
            yield (hand, *others), yard


def _after(weights, before, entry):
    seat, (move, _, drawn) = before.to_move, entry.partition("+")
    kind, rules, hands = hexcore.Move(move).kind, before.position.rules, before.position.holdings.hands
    is_apart = rules.set_count > 1 and hands[seat] is not None  # it draws from a set of its own
    fitting = {tile_of(each) for each in before.legal_moves() if each.kind == "place"}
    after = Counter()
    for (hands, yard), weight in weights.items():
        if kind != "place" and hands[seat] & fitting:
            continue
        named = {tile_of(move)} if "@" in move else hands[seat]
        draws = {drawn} if is_apart and drawn else yard & {drawn} if drawn else yard
        for gone in hands[seat] & named if kind in ("place", "swap") else [None]:
            for new in draws if before.position.draws_after(kind) else [None]:
                hand = (hands[seat] - {gone} | {new}) - {None}
                left = yard if is_apart else yard - {new} | ({gone} if kind == "swap" else set())
                after[(*hands[:seat], hand, *hands[seat + 1 :]), frozenset(left)] += weight
    return after
