"""Heptalion's deal, outcome by outcome."""

from typing import Self

from hexcore.model import TABLE, YARD, Deal, Event, Layout, members


class HeptalionDeal(Deal):
    """All the tiles, but for one that three seats cannot share."""

    def after(self, outcome: int) -> Self:
        deal = super().after(outcome)
        if not deal._is_done():
            return deal
        names, spare = self.rules.names, members(deal.left(0))
        return deal.then(*(Event(0, f"discard {names[tile]}", None, tile, YARD, TABLE) for tile in spare))

    def layout(self) -> Layout | None:
        return Layout((), (0,) * self.rules.seats, 0) if self._is_done() else None

    def _is_done(self) -> bool:
        tiles = len(self.rules.tiles)
        return self.dealt() == tiles - tiles % self.rules.seats
