"""Hextwar I and II, with their phases and pawns."""

from collections.abc import Mapping
from typing import Any, ClassVar

from hexcore.common import (
    PositionError,
    as_list,
    blaming,
    counted,
    list_field,
    quoted,
    suggestion,
    tidy,
    typed_field,
)
from hexcore.games.hextiles.definition import HextilesRules
from hexcore.games.hextwar.rules import Hextwar1, Hextwar2
from hexcore.model import (
    Action,
    Cell,
    Channel,
    Columns,
    Guide,
    Layout,
    Marks,
    Note,
    cell_text,
    levels,
    parse_cell,
)

_KINDS = {"pawns": "pawn", "step": "step", "take": "take"}
_TASKS = {"pawns": "put a pawn", "step": "step", "take": "take a tile"}


class Hextwar1Rules(HextilesRules):
    game, title, goal = "hextwar1", "Hextwar I", "Build, then battle"
    native: ClassVar[type[Any]] = Hextwar1
    own_fields = ("phase", "pawns")
    phases = ("tiles", "pawns", "step", "take")  # in the order of the native codes
    own_choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"phase": phases}
    own_columns = Columns(("pawn_on_0", "pawn_on_1"), of_position=("pawn_due", "step_due", "take_due"))
    pawns_a_seat = 6
    may_tie = False
    stacks = False

    def read_own_fields(self, fields: dict[str, Any], layout: Layout) -> Layout:
        phase = tidy(typed_field(fields, "phase", str, "a name in quotes") or "tiles")
        if phase not in self.phases:
            raise PositionError.at("phase", f"{quoted(phase)} is not a phase", suggestion(phase, self.phases))
        return layout._replace(phase=phase, pawns=_read_pawns(fields))

    def write_own_fields(self, layout: Layout) -> dict[str, Any]:
        return {"phase": layout.phase, "pawns": [list(map(cell_text, own)) for own in layout.pawns]}

    def tiles_alone(self, layout: Layout) -> Layout:
        """Pawns are set up in any order, so a legal pair stands in for them."""
        in_battle = layout.phase in ("step", "take") and layout.board
        pawns = tuple((cell,) for cell in layout.board[0].cells) if in_battle else ((), ())
        return layout._replace(pawns=pawns)

    @property
    def is_like_published(self) -> bool:
        return self.is_standard

    @property
    def longest_game(self) -> int:
        """A tile also brings a step and a take. Then there are the pawns to put down, and a last step."""
        return super().longest_game + 2 * len(self.tiles) + 2 * self.pawns_a_seat + 1

    def with_tiles_after(self, layout: Layout, move: Action) -> Layout:
        if move.kind != "take":
            return super().with_tiles_after(layout, move)
        top = max(n for n, laid in enumerate(layout.board) if move.cells[0] in laid.cells)
        return layout._replace(board=layout.board[:top] + layout.board[top + 1 :])

    def kind_due(self, layout: Layout) -> str | None:
        return _KINDS.get(layout.phase)

    def captured(self, layout: Layout, move: Action) -> Cell | None:
        is_capture = move.kind == "step" and move.cells[1] in layout.pawns[1 - layout.to_move]
        return move.cells[1] if is_capture else None

    def guide(self) -> Guide:
        from hexcore.games.hextwar.lessons import HextwarGuide

        return HextwarGuide(self, self.pawns_a_seat, self.stacks)

    def ending(self, layout: Layout, winners: list[int]) -> str:
        loser = 1 - winners[0]
        if not layout.pawns[loser]:
            return f"seat {loser} had no pawn left"
        return f"seat {loser} had no step after which a tile could be taken"

    def kind_fault(self, layout: Layout, kind: str) -> str | None:
        if due := self.kind_due(layout):
            return None if kind == due else f"the phase is '{layout.phase}', so the move must be a {due}@..."
        return (
            "tiles are still being laid, and the pawns come after that" if kind in _KINDS.values() else None
        )

    def task(self, layout: Layout) -> str:
        return _TASKS.get(layout.phase, "move")

    def notes(self, layout: Layout, to_draw: int) -> list[Note]:
        if layout.phase == "tiles":
            return super().notes(layout, to_draw)
        return [Note("", "Placing pawns" if layout.phase == "pawns" else "Battle")]

    def seat_notes(self, layout: Layout, seat: int, held: int, to_draw: int) -> list[Note]:
        if layout.phase == "tiles":
            return super().seat_notes(layout, seat, held, to_draw)
        cells = list(map(cell_text, sorted(layout.pawns[seat])))
        return [Note("pawns on " + " ".join(cells) if cells else "no pawns", counted(len(cells), "pawn"))]

    def own_action_counts(self) -> dict[str, int]:
        halves = 2 * len(self.tiles)
        return {"pawn": halves, "step": halves * halves, "take": len(self.tiles)}

    def channels(self) -> list[Channel]:
        counts = {"pawn": 1, "take": len(self.links), "step": self.pawns_a_seat}
        return super().channels() + [(kind, (), n) for kind, count in counts.items() for n in range(count)]

    def channel_of(self, layout: Layout, move: Action) -> tuple[Channel, Cell]:
        if move.kind == "step":
            return ("step", (), sorted(layout.pawns[layout.to_move]).index(move.cells[0])), move.cells[1]
        return (("pawn", (), 0), move.cells[0]) if move.kind == "pawn" else super().channel_of(layout, move)

    def move_in(self, layout: Layout, channel: Channel, cell: Cell) -> str:
        (kind, _, pawn), pawns = channel, sorted(layout.pawns[layout.to_move])
        if kind == "step" and pawn >= len(pawns):
            return f"step of pawn {pawn} to {cell_text(cell)}"
        if kind == "step":
            return str(Action(kind, (), (pawns[pawn], cell)))
        return str(Action(kind, (), (cell,))) if kind == "pawn" else super().move_in(layout, channel, cell)

    def marks(self, layout: Layout, seats: list[int]) -> list[Marks]:
        pawns = [(n, cell) for n, seat in enumerate(seats) for cell in layout.pawns[seat]]
        # Taking uncovers tiles. All on one cell have its value, so there are no more levels than values.
        tiers = [
            (level * len(self.links) + self.link(laid.cells), min(laid.cells))
            for laid, level in zip(layout.board, levels(layout.board), strict=True)
        ]
        own = Marks(len(seats), pawns), Marks(len(self.values) * len(self.links), tiers)
        return [*super().marks(layout, seats), *own]

    def own_numbers(self, layout: Layout, seats: list[int]) -> list[int]:
        return [phase == layout.phase for phase in self.phases]


class Hextwar2Rules(Hextwar1Rules):
    game, title, goal = "hextwar2", "Hextwar II", "Battle on stacks"
    native = Hextwar2
    stacks = True


def _read_pawns(fields: dict[str, Any]) -> tuple[tuple[Cell, ...], ...]:
    typed = list_field(fields, "pawns") or [[], []]
    with blaming("pawns"):
        if len(typed) != 2 or any(len(as_list(own)) > 100 for own in typed):
            raise ValueError('write one short list of cells a seat, such as [["0,0"], ["1,0"]]')
        texts = [[",".join(map(str, c)) if isinstance(c, list) else str(c) for c in own] for own in typed]
        return tuple(tuple(sorted(map(parse_cell, own))) for own in texts)
