"""A game with its options and seats.

Each game's folder has a `definition.py`, which extends `Rules`. Whatever differs between games is asked of
that class, so no other code needs to know which game it has.
"""

import random
import zlib
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, lru_cache
from itertools import product
from typing import Any, ClassVar, NamedTuple

from hexcore.common import InputError, MoveError, Where, blaming, counted, quoted, read_integer, read_truth
from hexcore.model._arrays import Channel, Columns, Marks, PlaneGrid
from hexcore.model._geometry import top_view
from hexcore.model._guide import Guide
from hexcore.model._layout import Layout
from hexcore.model._masks import members
from hexcore.model._notation import BLOCKED_KINDS, Action, Cell, tile_text
from hexcore.model._scoring import Scoring

Options = Mapping[str, Any]
Yard = tuple[int, ...] | None  # a boneyard, next draw first, if it is listed
Enter = Callable[[object, int, Where], tuple[int, ...]]  # reads a seat's tiles at some place in a file


class Note(NamedTuple):
    """A fact that the table does not show. Either wording may be empty."""

    in_picture: str
    on_page: str


class Rules:
    """All that is fixed before the deal. Tiles are numbered in rising order; a set of them is a bit mask."""

    game: ClassVar[str]
    title: ClassVar[str]
    goal: ClassVar[str]  # in a few words
    native: ClassVar[type[Any]]  # its `Game`
    deal: ClassVar[type[Any]]  # its `Deal`

    seat_range: ClassVar[tuple[int, int]] = (2, 2)
    may_tie = True
    option_defaults: ClassVar[Options]  # numbers, truth values, words, or tuples for rows of text
    option_help: ClassVar[Mapping[str, str]] = {  # a sentence for each
        "open_hands": "Everyone plays with their tiles face up."
    }
    option_choices: ClassVar[Mapping[str, tuple[str, ...]]] = {}  # for those with a few, as they are typed
    choice_words: ClassVar[Mapping[str, Mapping[str, str]]] = {}  # for some of those: each choice, for people
    option_hints: ClassVar[Mapping[str, str]] = {}  # for the names that others use: what to write here
    house_rules: ClassVar[tuple[str, ...]] = ()  # options that no network is told of: see `stated_options`
    varied: ClassVar[tuple[str, ...]]  # the options that `variation` changes, as it does the seats
    own_fields: ClassVar[tuple[str, ...]] = ()  # those of GAME_FIELDS that its files have
    own_choices: ClassVar[Mapping[str, tuple[str, ...]]] = {}  # for those that are words
    own_columns: ClassVar[Columns] = Columns()
    yard_field = "boneyard"
    spare_field = "boneyard"  # where a tile belongs that a file has left out

    # The pieces
    set_count = 1  # or 2, where each seat has a set in its own colour
    face = "pips"  # what tiles bear: pips, numbers, colours or symbols
    symbols: tuple[str, ...] = ()  # names that may be typed for the values, where they have any
    value_names: tuple[str, ...] = tuple("0123456789")  # what people call each value, from 0
    cells_a_tile = 2
    links: tuple[Cell, ...] = ()  # from a two-cell tile's lesser cell to its other one
    yard_name = "boneyard"

    # The play
    has_points = False
    counts_hands = False  # whether final scores depend on the tiles left in hand
    hand_count = ""  # and how, as in "for the pips in the other hand"
    pass_words = "Pass", "passed"  # on a button, and afterwards

    def __init__(self, options: tuple[tuple[str, Any], ...], seats: int) -> None:
        self.identity = self.game, options, seats
        self.options, self.seats = dict(options), seats
        self.tiles = self.tile_set(self.options)
        self.values = range(self.tiles[0][0], self.tiles[-1][0] + 1)
        self.names = tuple(map(tile_text, self.tiles))
        self.whole_set = (1 << len(self.tiles)) - 1
        self.squares: dict[Cell, int] = {}  # the symbol on each square of a fixed board
        stated = self.game, tuple(self.stated_options().items()), seats
        self.digest = zlib.crc32(repr(stated).encode()) << 32
        self._numbers = {values: number for number, values in enumerate(self.tiles)}

    def __reduce__(self) -> tuple[Callable[..., "Rules"], tuple[object, ...]]:
        return shared_rules, (type(self), *self.identity[1:])

    # The same for every game

    def set_of(self, seat: int) -> int:
        """Which set and boneyard a seat plays from."""
        return seat % self.set_count

    def tile_number(self, values: tuple[int, ...]) -> int:
        number = self._numbers.get(values)
        if number is None:
            number = self._numbers.get(tuple(sorted(values)))
        if number is None:
            extent = f"which runs from {self.names[0]} to {self.names[-1]}"
            raise MoveError.of(f"{tile_text(values)} is not in the set, {extent}", "check it and the options")
        return number

    def names_of(self, tiles: int) -> list[str]:
        return [self.names[number] for number in members(tiles)]

    def tile_words(self, values: tuple[int, ...]) -> str:
        """As people say it: `3-5`, or `dot-plus`."""
        return "-".join(self.value_names[value] for value in values)

    def link(self, cells: tuple[Cell, ...]) -> int:
        """Which of `links` a two-cell tile lies along."""
        (q, r), (other_q, other_r) = sorted(cells)
        return self.links.index((other_q - q, other_r - r))

    def changed_options(self) -> dict[str, Any]:
        defaults = self.defaults_for(self.seats)
        return {name: value for name, value in self.options.items() if value != defaults[name]}

    def stated_options(self) -> dict[str, Any]:
        """All but the house rules that are not in use, so that adding one changes no game's name or hash."""
        unused = set(self.house_rules) - self.changed_options().keys()
        return {name: value for name, value in self.options.items() if name not in unused}

    @property
    def is_standard(self) -> bool:
        """For two seats and with the usual options, whether hands are open or hidden."""
        return self.seats == 2 and self.changed_options().keys() <= {"open_hands"}

    def changed(self, seats: int | None = None, **options: object) -> "Rules":
        return shared_rules(type(self), tuple((self.options | options).items()), seats or self.seats)

    def read_seat(self, typed: object, field: str) -> int:
        with blaming(field):
            seat = read_integer(typed)
            if not 0 <= seat < self.seats:
                raise InputError.of(f"there is no seat {quoted(seat)}", f"use 0 to {self.seats - 1}")
        return seat

    # A game's options and tiles

    @classmethod
    def defaults_for(cls, seats: int) -> Options:
        """`option_defaults` are those for the fewest seats."""
        return cls.option_defaults

    @classmethod
    def read_option(cls, name: str, value: object) -> object:
        """Raises ValueError."""
        return read_truth(value) if isinstance(cls.option_defaults[name], bool) else read_integer(value)

    @classmethod
    def check_options(cls, options: Options, seats: int) -> None:
        """Raises ValueError where options that are each valid do not fit together."""

    @classmethod
    def tile_set(cls, options: Options) -> tuple[tuple[int, ...], ...]:
        raise NotImplementedError

    # Its variations, across which one network can be trained

    def variation(self, rng: random.Random) -> "Rules":
        """These rules with what is `varied` chosen afresh, and mostly as people would choose it."""
        raise NotImplementedError

    @property
    def is_like_published(self) -> bool:
        """Whether a game takes much the same course as under some published rules."""
        return True

    def largest(self) -> "Rules":
        """The variation whose features have the longest axes."""
        return self.changed(self.seat_range[1])

    # Its files

    def read_own_fields(self, fields: dict[str, Any], layout: Layout) -> Layout:
        """The layout with the game's own fields. Raises PositionError."""
        return layout

    def read_yards(self, fields: dict[str, Any], enter: Enter) -> list[Yard]:
        """One for each set. Raises PositionError."""
        return [enter(fields["boneyard"], 0, "boneyard") if "boneyard" in fields else None]

    def read_set_aside(
        self, fields: dict[str, Any], layout: Layout, enter: Enter, unlisted: int, has_counts: bool
    ) -> Layout:
        """The layout with any tile that is out of the game. Raises PositionError."""
        return layout

    def write_yards(self, yards: list[list[str] | None]) -> dict[str, Any]:
        return {} if yards[0] is None else {"boneyard": yards[0]}

    def write_own_fields(self, layout: Layout) -> dict[str, Any]:
        return {}

    def fields_to_set(self) -> tuple[str, ...]:
        """Those of its own that matter under these rules, while a position is set up."""
        return self.own_fields

    def placements(self, layout: Layout, values: tuple[int, ...]) -> Iterable[Action]:
        """Every way that a tile might lie, legal or not, while a position is set up."""
        raise NotImplementedError

    def tiles_alone(self, layout: Layout) -> Layout:
        """A layout that is being set up, changed so that only its tiles can be at fault."""
        return layout

    # Its play

    @property
    def longest_game(self) -> int:
        """In moves. A tile brings at most a draw, a pass and a placement."""
        return 3 * len(self.tiles) * self.set_count

    def first_layout(self, layout: Layout, hands: tuple[int, ...]) -> Layout:
        """A fresh deal's layout, with the game's own fields."""
        return layout

    def opening_points(self, values: tuple[int, ...]) -> int:
        """What the first tile scores."""
        return 0

    def with_tiles_after(self, layout: Layout, move: Action) -> Layout:
        """The layout with the tiles as a legal move leaves them, and the rest as it was."""
        return Layout((*layout.board, move), *layout[1:]) if move.kind == "place" else layout

    def blocked_moves(self) -> list[Action]:
        """All that a seat which cannot place may ever do, in the order of their actions."""
        return [Action("draw"), Action("pass")]

    def may_be_to_move(self, can_place: bool) -> bool:
        """Whether the turn can rest with such a seat."""
        return True

    def kind_due(self, layout: Layout) -> str | None:
        """The one kind of move that the phase allows, once the tiles are laid."""
        return None

    def captured(self, layout: Layout, move: Action) -> Cell | None:
        """Where a legal move captures a pawn."""
        return None

    # Its words and pictures

    def guide(self) -> Guide:
        """It is in the game's `lessons.py`, which is imported only now."""
        raise NotImplementedError

    def legend(self) -> str:
        """Which digit is which, where a picture in characters cannot show the values as they are."""
        return ""

    def ending(self, layout: Layout, winners: list[int]) -> str:
        """Why a finished game is over."""
        return "no tile is left to draw, and none in a hand fits"

    def kind_fault(self, layout: Layout, kind: str) -> str | None:
        """Why no move of this kind is legal now, whatever the mover holds."""
        return None if kind in ("place", *BLOCKED_KINDS) else f"{self.title} has no {kind} move"

    def task(self, layout: Layout) -> str:
        """What the mover is to do."""
        return "move"

    def scoring(self, layout: Layout, placement: Action, points: int) -> Scoring:
        """Why a legal placement scores those points."""
        return Scoring()

    def colour_of(self, seat: int) -> int | None:
        """The seat whose colour this one's tiles have, if any."""
        return None

    def notes(self, layout: Layout, to_draw: int) -> list[Note]:
        """What lies beside the table. `to_draw` is the size of the first boneyard."""
        return [
            Note(
                f"{self.yard_name.title()}: {counted(to_draw, 'tile')}", f"{to_draw} in the {self.yard_name}"
            )
        ]

    def seat_notes(self, layout: Layout, seat: int, held: int, to_draw: int) -> list[Note]:
        return [Note("", counted(held, "tile"))]

    # Its compact encoding

    def fills_own_columns(self, layout: Layout) -> bool:
        """Whether its `annotate` has anything to do."""
        return bool(self.kind_due(layout))

    def listed_placements(self) -> list[tuple[Cell, ...]] | None:
        """The cells of all there can be, in the order of their actions. None where the table has no edge."""
        return None

    def own_action_counts(self) -> dict[str, int]:
        """For each kind of move that names laid tiles."""
        return {}

    # Its planes and their actions. `seats` starts with the seat that looks.

    @cached_property
    def plane_grid(self) -> PlaneGrid:
        """Two cells wider than all the tiles in a line, so that no two cells in play share a place."""
        side = len(self.tiles) * self.set_count * self.cells_a_tile + 2
        return PlaneGrid(side, side, side // 2)

    def channels(self) -> list[Channel]:
        faces = product(self.values, repeat=2)
        return [("place", face, link) for face in faces for link in range(len(self.links))]

    def channel_of(self, layout: Layout, move: Action) -> tuple[Channel, Cell]:
        first, second = move.cells
        values = move.values if first < second else move.values[::-1]
        return (move.kind, values, self.link(move.cells)), min(first, second)

    def move_in(self, layout: Layout, channel: Channel, cell: Cell) -> str:
        """The reverse, whether or not that is legal."""
        kind, values, link = channel
        cells = cell, (cell[0] + self.links[link][0], cell[1] + self.links[link][1])
        order = -1 if values > values[::-1] else 1
        return str(Action(kind, values[::order], cells[::order]))

    def marks(self, layout: Layout, seats: list[int]) -> list[Marks]:
        """The value that each cell shows, and how each tile lies that is wholly on top."""
        shown = top_view(layout.board)
        showing = {cell: top.value for cell, top in shown.items()} | self.squares
        whole = [laid.cells for laid in layout.board if len({shown[cell].tile for cell in laid.cells}) == 1]
        return [
            Marks(len(self.values), [(self.values.index(value), cell) for cell, value in showing.items()]),
            Marks(len(self.links), {(self.link(cells), min(cells)) for cells in whole}),
        ]

    def own_numbers(self, layout: Layout, seats: list[int]) -> list[int]:
        return []


def shared_rules(definition: type[Rules], options: tuple[tuple[str, Any], ...], seats: int) -> Rules:
    """Equal rules are one object, so that caches can tell them apart by identity.

    Options that are left out, as by a pickle that is older than they are, have their defaults.
    """
    complete = {**definition.defaults_for(seats), **dict(options)}
    return _checked_rules(definition, tuple(complete.items()), seats)  # type: ignore[arg-type]  # a class is hashable


@lru_cache(maxsize=256)
def _checked_rules(definition: type[Rules], options: tuple[tuple[str, Any], ...], seats: int) -> Rules:
    with blaming("options"):
        definition.check_options(dict(options), seats)
    return definition(options, seats)
