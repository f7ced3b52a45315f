"""The Hextiles deal, outcome by outcome."""

from typing import Self

from hexcore.model import TABLE, YARD, Action, Deal, Event, Layout

OPENING_CELLS = ((0, 0), (1, 0))


class HextilesDeal(Deal):
    """First the opener, then its double, then the hands."""

    def outcomes(self) -> list[int]:
        tiles = self.rules.tiles
        if not self.events:
            return [len(tiles) + seat for seat in range(self.rules.seats)]
        if len(self.events) == 1:
            return [tile for tile, (low, high) in enumerate(tiles) if low == high]
        return super().outcomes()

    def after(self, outcome: int) -> Self:
        if not self.events:
            return self.then(Event(outcome - len(self.rules.tiles), "opens", outcome))
        if len(self.events) == 1:
            opener = self.events[0].seat
            return self.then(Event(opener, str(self._opening(outcome)), outcome, outcome, YARD, TABLE))
        return super().after(outcome)

    def layout(self) -> Layout | None:
        if self.dealt() < self.rules.seats * self.rules.options["pool_size"]:
            return None
        opening = self.events[1]
        seats = self.rules.seats
        return Layout((self._opening(opening.tile or 0),), (0,) * seats, (opening.seat + 1) % seats)

    def _opening(self, tile: int) -> Action:
        return Action("place", self.rules.tiles[tile], OPENING_CELLS)
