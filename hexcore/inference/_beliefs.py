"""How likely each deal of the unseen tiles is, given a record."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from hexcore.inference._deals import PossibleDeal, deal_count, deals_of
from hexcore.inference._evidence import Evidence, Step
from hexcore.inference._reading import Reader, evidence_in
from hexcore.model import Hint, Lack, Position, Transfer, members
from hexcore.native import bridge, game_at
from hexcore.native.journeys import JourneyDealer, Journeys

_Hands = tuple[int, ...]

_THOROUGH_SAMPLES = 5000


class Block(NamedTuple):
    """A move that a seat made for want of a tile that fitted."""

    ply: int
    tiles: int  # those that fitted then, and are still unseen
    most_held: int  # of those, now


class Beliefs:
    """Every deal that the record allows is equally likely to have been dealt, but for any `hints`."""

    def __init__(
        self,
        steps: Sequence[Step],
        now: Position,
        hints: Mapping[int, Hint] | None = None,
        reader: Reader | None = None,
    ) -> None:
        self.position = now
        self._evidence = evidence_in(steps, now, hints or {}, reader or Reader())
        self._walks: dict[int, list[Journeys | None]] = {}  # by seed
        mistakes = [each.mistaken_plies() if each else frozenset[int]() for each in self._evidence]
        self._mistaken: list[tuple[int, Step]] | None = None  # or too many to find
        if None in mistakes:
            self._evidence = []
            return
        mistaken = frozenset[int]().union(*filter(None, mistakes))
        self._evidence = [each and each.without(mistaken) if mistaken else each for each in self._evidence]
        self._mistaken = [(ply, steps[ply]) for ply in sorted(mistaken)]

    @property
    def warnings(self) -> list[str]:
        return self.warnings_with("moves[{}]".format)

    def warnings_with(self, called: Callable[[int], str]) -> list[str]:
        """`called` names the entry at a ply."""
        if self._mistaken is None:
            return ["the moves cannot all be right, so no hand is inferred from them; check them"]
        return [f"{called(ply)}: {_warning(*step)}" for ply, step in self._mistaken]

    @property
    def are_informed(self) -> bool:
        """Whether the moves may tell more of the unseen hands than the position does."""
        return bool(self._evidence) and None in self.position.holdings.hands

    def dealer(self, seed: int) -> JourneyDealer | None:
        """For one native game, or None if it may deal by itself."""
        if not self.are_informed:
            return None
        return JourneyDealer(*self._journeys(seed))

    def _journeys(self, seed: int) -> list[Journeys | None]:
        """For each set. Starting a walk is dear, so all that give one seed go on with the same."""
        if seed not in self._walks:
            rng = random.Random(seed)
            self._walks[seed] = [each.journeys(rng) if each else None for each in self._evidence]
        return self._walks[seed]

    def chances(self, samples: int, seed: int) -> list[dict[int, float] | None]:
        """By seat, each unseen tile's chance of being in its hand, or None for a listed hand.

        Where the moves tell something, they are estimated from so many samples.
        """
        holdings = self.position.holdings
        if not self.are_informed:
            return _plain_chances(self.position)
        shares = [each.shares(samples) if each else [] for each in self._journeys(seed)]
        chances: list[dict[int, float] | None] = []
        for seat, hand in enumerate(holdings.hands):
            number = self.position.rules.set_of(seat)
            evidence = self._evidence[number]
            chances.append(
                _pooled(seat, shares[number][seat], samples, evidence) if hand is None and evidence else None
            )
        return chances

    def blocks(self, seat: int) -> list[Block]:
        """Those of a seat's that are believed."""
        evidence = self._evidence[self.position.rules.set_of(seat)] if self._evidence else None
        clues = evidence.clues if evidence else ()
        blocks = []
        for place, lack in enumerate(clues):
            if evidence and isinstance(lack, Lack) and lack.seat == seat and lack.ply is not None:
                since = [clue for clue in clues[place:] if isinstance(clue, Transfer)]
                shown = [each.tile for each in since if each.source == seat and each.tile is not None]
                held = sum(each.target == seat for each in since) - sum(
                    lack.tiles >> tile & 1 for tile in shown
                )
                blocks.append(Block(lack.ply, lack.tiles & evidence.unseen, held))
        return blocks

    def every_deal(self, most: int, samples: int, seed: int) -> list[PossibleDeal]:
        """Each possible deal with its chance, or none if there may be more than `most`."""
        position = self.position
        if deal_count(position) > most or position.holdings.held_by_unseen(position.layout.out):
            return []
        deals = list(deals_of(position))
        weights = [1.0] * len(deals)
        for number, evidence in enumerate(self._evidence if self.are_informed else []):
            if evidence and (journeys := self._journeys(seed)[number]):
                hands = [_hands_of_set(position, deal, number) for deal in deals]
                shares = _pooled_deals(hands, journeys.tally(samples), evidence)
                weights = [weight * share for weight, share in zip(weights, shares, strict=True)]
        total, pairs = sum(weights), zip(weights, deals, strict=True)
        return [deal._replace(chance=weight / total) for weight, deal in pairs if weight]


def _warning(before: Position, entry: str) -> str:
    seat = before.layout.to_move
    if entry.startswith(("draw", "pass", "swap")) and before.holdings.hands[seat] is None:
        fault = f"seat {seat} could not have been blocked, since it must have held a tile that fitted"
    else:
        fault = "later moves show that a tile which it names was elsewhere"
    return f"{entry}: {fault}; nothing is inferred from this move, so check the record"


def _plain_chances(position: Position) -> list[dict[int, float] | None]:
    """Seats that are out hold only tiles that do not fit, and the others share what they leave."""
    rules, holdings, out = position.rules, position.holdings, position.layout.out
    held_by_out, stuck = holdings.held_by_unseen(out), 0
    if held_by_out:
        stuck = holdings.unseen[0] & ~bridge.placeable(game_at(position), holdings.unseen[0])
    chances: list[dict[int, float] | None] = []
    for seat, (hand, count) in enumerate(zip(holdings.hands, holdings.counts, strict=True)):
        tiles = members(holdings.unseen[rules.set_of(seat)]) if hand is None else []
        each_out = [(stuck >> tile & 1) / max(stuck.bit_count(), 1) for tile in tiles]
        shares = [
            count * (chance if seat in out else (1 - held_by_out * chance) / (len(tiles) - held_by_out))
            for chance in each_out
        ]
        chances.append(dict(zip(tiles, shares, strict=True)) if hand is None else None)
    return chances


def _alike(evidence: Evidence) -> list[int]:
    """Sets of unseen tiles of which the clues say the same. They are equally likely, so they pool samples."""
    masks = {clue.tiles for clue in evidence.clues if isinstance(clue, Lack)}
    costs = [clue.costs for clue in evidence.clues if isinstance(clue, Hint)]
    named = {clue.tile for clue in evidence.clues if isinstance(clue, Transfer)}
    alike: dict[object, int] = defaultdict(int)
    for tile in members(evidence.unseen):
        said = *(mask >> tile & 1 for mask in masks), *(each[tile] for each in costs)
        alike[tile if tile in named else said] |= 1 << tile
    return list(alike.values())


def _pooled(seat: int, shares: list[float], samples: int, evidence: Evidence) -> dict[int, float]:
    """A short walk may miss a tile, so then only one that the seat has lacked since its last draw has 0."""
    lacked = 0
    for clue in evidence.clues:
        if isinstance(clue, Lack) and clue.seat == seat:
            lacked |= clue.tiles
        elif isinstance(clue, Transfer) and clue.target == seat:
            lacked = 0
    pooled: dict[int, float] = {}
    for tiles in _alike(evidence):
        least = 0 if tiles & lacked or samples >= _THOROUGH_SAMPLES else 0.5 / samples
        pooled |= dict.fromkeys(members(tiles), max(least, fmean([shares[tile] for tile in members(tiles)])))
    return dict(sorted(pooled.items()))


def _pooled_deals(deals: list[_Hands], tally: Mapping[_Hands, int], evidence: Evidence) -> list[float]:
    alike = _alike(evidence)
    kinds = {hands: tuple((hand & tiles).bit_count() for hand in hands for tiles in alike) for hands in deals}
    sizes, totals = Counter(kinds.values()), Counter[tuple[int, ...]]()
    for hands, kind in kinds.items():
        totals[kind] += tally.get(hands, 0)
    return [totals[kinds[hands]] / sizes[kinds[hands]] for hands in deals]


def _hands_of_set(position: Position, deal: PossibleDeal, number: int) -> _Hands:
    """As a tally has them."""
    hands = [hand * (position.rules.set_of(seat) == number) for seat, hand in enumerate(deal.hands)]
    return (*hands, 0, 0)[:4]
