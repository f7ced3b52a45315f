"""Hextup in words."""

from hexcore.games.hextiles.lessons import EQUAL, MATCH_ONE, STACKING, HextilesGuide, tile
from hexcore.model import Action, Cell, Layout, Passage, Sketch, neighbours, sentences, top_view


class HextupGuide(HextilesGuide):
    def passages(self) -> list[Passage]:
        values = self.rules.values
        extent = f"every number from {values[0]} to {values[-1]}"
        if self.rules.options["sequential"]:
            aim = f"Be the first to make a path in your own colour that shows {extent}, in order."
            win = (
                f"You win at once when you can count from {values[0]} up to {values[-1]} along hexagons of "
                "your colour, each one next to the one before."
            )
        else:
            aim = f"Be the first to join up {extent} in your own colour."
            win = f"Hexagons of your colour that touch are a group. You win at once when one shows {extent}."
        a, b, c = self.some_values(3)
        bridge = tile(a, (1, 1), b, (2, 1)), tile(b, (2, 0), c, (3, -1))
        fitting = self.sketch(a, *bridge, caption="The player {move}. The other colour counts as a match.")
        stacked = self.sketch(
            a,
            *bridge,
            tile(b, (2, 0), b, (2, 1)),
            caption="The outlined tile lies across two others, and cuts the other player's group in two.",
        )
        return [
            Passage("The aim", aim),
            self.start(),
            self.turn(),
            Passage("What fits", sentences(EQUAL, MATCH_ONE, "Its colour does not matter."), [fitting]),
            Passage("Stacking", sentences(STACKING, "Only the colour on top counts."), [stacked]),
            Passage("Winning", sentences(win, "Height does not matter."), [self._winning()]),
            self.blocked(),
            Passage("A tie", "If both boneyards are empty and nobody has a tile that fits, it is a tie."),
        ]

    def sets(self) -> str:
        return (
            f"Each player has a set of {len(self.rules.tiles)} in their own colour, and draws only from it."
        )

    def _winning(self) -> Sketch:
        """The opener's tiles zigzag through the values. Each leans on a tile of the other seat's."""
        values = self.rules.values
        moves: list[Action] = []
        for n, last in enumerate(values[:-1:2]):
            q, r, new = 1 + 2 * n, -n, last + 1
            if new < values[-1]:
                moves += (
                    tile(last, (q, r + 1), new, (q + 1, r + 1)),
                    tile(new, (q + 1, r), new + 1, (q + 2, r - 1)),
                )
            else:  # on the far side, or the other seat would get there first
                moves += (
                    tile(last, (q + 1, r - 1), new, (q + 2, r - 1)),
                    tile(new, (q + 1, r), new, (q + 1, r + 1)),
                )
        caption = f"The outlined tile wins: its colour now runs from {values[0]} to {values[-1]}."
        if len(values) == 2:  # the other seat's first tile has them both
            del moves[1:]
        return self.sketch(values[0], *moves, caption=caption)

    def outcome(self, layout: Layout, placement: Action, points: int) -> str:
        values, group = self.rules.values, self._group_after(layout, placement)
        if not self.rules.options["sequential"]:
            shown = len(set(group.values()))
            if shown == len(values):
                return "joining every number to win"
            return f"in a group with {shown} of the {len(values)} numbers" if len(group) > 2 else ""
        ends = {cell for cell, pips in group.items() if pips == values[0]}
        for pips in values[1:]:
            ends = {near for cell in ends for near in neighbours(cell) if group.get(near) == pips}
        return "joining every number in order to win" if ends else ""

    def _group_after(self, layout: Layout, placement: Action) -> dict[Cell, int]:
        """The pips of each hexagon in the new tile's group."""
        after = self.rules.with_tiles_after(layout, placement)
        shown = top_view(after.board).items()
        own = {cell: top.value for cell, top in shown if after.owners[top.tile] == layout.to_move}
        group, frontier = {}, [placement.cells[0]]
        while frontier:
            if (cell := frontier.pop()) in own:
                group[cell] = own.pop(cell)
                frontier += neighbours(cell)
        return group
