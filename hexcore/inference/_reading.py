"""Reads a record for clues."""

from collections.abc import Iterator, Mapping, Sequence

from hexcore.inference._evidence import Evidence, Step
from hexcore.model import (
    ASIDE,
    BLOCKED_KINDS,
    TABLE,
    YARD,
    Clue,
    Hint,
    Lack,
    Position,
    Transfer,
    mask_of,
    members,
    parse_move,
)
from hexcore.native import bridge, game_at
from hexcore.play import parse_reveal

_MOST_TELLING = 100  # entries that are read. A real game has under half as many, and the cost grows steeply


class Reader:
    """Keeps each entry's clues, so that a game's next position costs only its new entries."""

    def __init__(self) -> None:
        self._kept: dict[int, tuple[Step, list[Clue]]] = {}  # by ply

    def clues_of(self, ply: int, step: Step) -> list[Clue]:
        if ply not in self._kept or self._kept[ply][0] != step:
            self._kept[ply] = step, list(_clues_of(ply, *step))
        return self._kept[ply][1]


def evidence_in(
    steps: Sequence[Step], now: Position, hints: Mapping[int, Hint], reader: Reader
) -> list[Evidence | None]:
    """For each set, or None where no hand was unseen. It is empty if the moves tell nothing.

    `hints` are by ply. Before the first telling entry, every deal was as likely as any other.
    """
    telling = [ply for ply, step in enumerate(steps) if ply in hints or _is_telling(*step)]
    if not telling:
        return []
    first = telling[-_MOST_TELLING:][0]
    positions = [before for before, _ in steps[first:]] + [now]
    start = positions[0]
    positions = [each for each in positions if each.layout.phase == start.layout.phase]  # then hands go
    clues = [list(_deal(start, number)) for number in range(now.rules.set_count)]
    for ply, before in enumerate(positions[:-1], first):
        own = clues[now.rules.set_of(before.layout.to_move)]
        own += [hints[ply]] if ply in hints else []
        own += reader.clues_of(ply, steps[ply])
    hidden = {now.rules.set_of(seat) for seat, hand in enumerate(start.holdings.hands) if hand is None}
    end = positions[-1]
    return [
        Evidence((*own, *_exits(end)), _places(end, number), end.holdings.unseen[number])
        if number in hidden
        else None
        for number, own in enumerate(clues)
    ]


def _is_telling(before: Position, entry: str) -> bool:
    hands = before.holdings.hands
    if entry.startswith("swap"):
        return None in hands
    return entry.startswith(BLOCKED_KINDS) and hands[before.layout.to_move] is None


def _deal(position: Position, number: int) -> Iterator[Clue]:
    rules, holdings = position.rules, position.holdings
    for seat, hand in enumerate(holdings.hands):
        if rules.set_of(seat) == number and hand is None:
            yield from [Transfer(YARD, seat, None)] * holdings.counts[seat]
            yield Lack(seat, rules.whole_set & ~holdings.unseen[number])
        elif rules.set_of(seat) == number:
            yield from (Transfer(YARD, seat, tile) for tile in members(hand or 0))
    yield from _exits(position)


def _exits(position: Position) -> list[Lack]:
    """A seat that is out holds nothing that fits."""
    hidden = [seat for seat in position.layout.out if position.holdings.hands[seat] is None]
    return [Lack(seat, _fitting(position, seat)) for seat in hidden]


def _fitting(position: Position, seat: int) -> int:
    return bridge.placeable(game_at(position), position.holdings.may_hold(position.rules, seat))


def _clues_of(ply: int, before: Position, entry: str) -> Iterator[Clue]:
    rules, holdings, seat = before.rules, before.holdings, before.layout.to_move
    if parse_reveal(entry) or (entry == "pass" and before.excused):
        return
    action, drawn = parse_move(entry, rules.symbols)
    tile = rules.tile_number(action.values) if action.values else None
    if action.kind in BLOCKED_KINDS and holdings.hands[seat] is None:
        yield Lack(seat, _fitting(before, seat), ply)
    if action.kind == "place":
        yield Transfer(seat, TABLE, tile)
    if action.kind == "swap":
        yield Transfer(seat, ASIDE, tile, ply)
    if before.draws_after(action.kind):
        order = None if before.shuffled else holdings.yards[rules.set_of(seat)]
        yield Transfer(YARD, seat, rules.tile_number(drawn) if drawn else order[0] if order else None, ply)
    if action.kind == "swap":
        yield Transfer(ASIDE, YARD, tile, ply)


def _places(position: Position, number: int) -> tuple[int, ...]:
    rules, holdings = position.rules, position.holdings
    places, unseen = [TABLE] * len(rules.tiles), members(holdings.unseen[number])
    for tile in members(holdings.unseen[number] | mask_of(holdings.yards[number] or ())):
        places[tile] = YARD
    for seat, hand in enumerate(holdings.hands):
        if rules.set_of(seat) == number:
            for tile in (
                [unseen.pop() for _ in range(holdings.counts[seat])] if hand is None else members(hand)
            ):
                places[tile] = seat
    return tuple(places)
