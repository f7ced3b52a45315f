"""The public face of a game in progress."""

import operator
from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from hexcore.common import (
    MoveError,
    PositionError,
    UnknownTilesError,
    blaming,
    quoted,
    read_integer,
    seed_word,
)
from hexcore.games import rules_for
from hexcore.inference import Beliefs, Step, steps_seen_by
from hexcore.model import Move, Position, parse_move
from hexcore.native import own_game, playouts
from hexcore.play import (
    Result,
    advance,
    deal,
    is_over,
    legal_moves,
    parse_reveal,
    points_for,
    result_of,
    reveal,
    sample,
)

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from hexcore.encoding import Encoding

_MAX_PERFT_DEPTH = 200


class _Step(NamedTuple):
    before: Position
    entry: str


class State:
    """A position, and the moves that led to it. Get one from `new_game` or `loads`.

    States are equal when their positions are, however they came about. The hash changes with play.
    """

    __module__ = "hexcore"
    __slots__ = ("_position", "_steps", "comment", "meta")

    def __init__(self, position: Position) -> None:
        if not isinstance(position, Position):
            raise TypeError("a State comes from hexcore.new_game or hexcore.loads")
        self._position = position
        self._steps: list[_Step] = []
        self.comment: str | None = None
        self.meta: dict[str, Any] | None = None

    @property
    def position(self) -> Position:
        """The position now, as immutable data. Later releases may change what that holds."""
        return self._position

    @property
    def game(self) -> str:
        return self._position.rules.game

    @property
    def options(self) -> dict[str, Any]:
        """Every option of the game, defaults included."""
        return dict(self._position.rules.options)

    @property
    def players(self) -> int:
        return self._position.rules.seats

    @property
    def to_move(self) -> int:
        return self._position.layout.to_move

    @property
    def scores(self) -> list[int]:
        """The points won in play, without the final count of hands."""
        return list(self._position.layout.scores)

    @property
    def hands(self) -> list[list[str] | int]:
        """Each seat's tiles, or their count where they are unknown."""
        return self._position.hands()

    @property
    def history(self) -> list[str]:
        """The moves since the start, as a record has them."""
        return [step.entry for step in self._steps]

    def unknowns(self) -> list[str]:
        """What the position does not list, in words. Empty if every tile's place is known."""
        return self._position.unknowns()

    def legal_moves(self) -> list[Move]:
        """In the order of their text, and empty once the game is over."""
        return list(map(Move, legal_moves(self._position)))

    def points(self, move: str) -> int:
        """What a legal move scores at once."""
        return points_for(self._position, move)

    def play(self, move: str) -> None:
        """Plays a move, which may end in the `+tile` drawn. An illegal one changes nothing."""
        self._enter(move, in_file=False)

    def undo(self) -> None:
        if not self._steps:
            raise MoveError("there is no move to undo")
        self._position = self._steps.pop().before

    def is_over(self) -> bool:
        return is_over(self._position)

    def result(self) -> Result | None:
        """None until the game is over."""
        return result_of(self._position)

    def copy(self) -> "State":
        twin = State(self._position)
        twin._steps, twin.comment, twin.meta = self._steps.copy(), self.comment, deepcopy(self.meta)
        return twin

    def at(self, ply: int) -> "State":
        """The position after that many entries of the history, with no history, comment or meta."""
        later = self._steps[self._checked_ply(ply) :]
        return State(later[0].before if later else self._position)

    def up_to(self, ply: int) -> "State":
        """A copy with all but that many entries of the history taken back."""
        twin = self.copy()
        twin._position, twin._steps = self.at(ply).position, self._steps[:ply]
        return twin

    def view(self, seat: int, history: bool = False) -> "State":
        """The position as a seat sees it, with no comment or meta. With `history`, its record too."""
        seat = self._checked_seat(seat)
        return record_of(self, [seat]) if history else State(self._position.seen_by(seat))

    def sample(self, seed: int | None = None) -> "State":
        """A new state, with no history, whose unknown tiles are dealt at random, as the moves allow."""
        return State(
            sample(self._position, seed, Beliefs(self._steps, self._position).dealer(seed_word(seed)))
        )

    def warnings(self) -> list[str]:
        """Names each move that the rest of the history contradicts. Nothing is inferred from those."""
        return Beliefs(self._steps, self._position).warnings

    def reveal(self, seat: int, tiles: str | Iterable[object]) -> Self:
        """Lists a hand that was a count. The history keeps this as a step that `undo` takes back."""
        self._push(*reveal(self._position, operator.index(seat), tiles))
        return self

    def perft(self, depth: int, progress: Callable[[int], object] | None = None) -> int:
        """Counts the sequences of `depth` moves. `progress` is told now and then how many were tried."""
        if not 0 <= operator.index(depth) <= _MAX_PERFT_DEPTH:
            raise ValueError(f"the depth must be from 0 to {_MAX_PERFT_DEPTH}")
        position = self._position
        if depth <= 1 or self.is_over():
            return len(self.legal_moves()) if depth else 1
        if None in position.holdings.hands:
            raise UnknownTilesError(f"counting ahead needs {' and '.join(position.unknowns())}: list them")
        ordered = [order is not None and not position.shuffled for order in position.holdings.yards]
        try:
            return playouts.perft(own_game(position), depth, ordered, progress or (lambda tried: None))
        except UnknownTilesError:
            if position.shuffled and None not in position.holdings.yards:
                raise UnknownTilesError(
                    "counting across a draw needs the order of the bag after a swap: count one move"
                ) from None
            raise

    def observe(self, seat: int, encoding: str = "planes") -> "NDArray[np.float32]":
        """What a seat sees, as "planes" or "compact", for training networks: see docs/models.md."""
        return self._encoding(encoding).observe(self._position, self._checked_seat(seat))

    def legal_actions(self, encoding: str = "compact") -> list[int]:
        """The numbers of the legal moves, in rising order."""
        return self._encoding_of_moves(encoding).legal(self._position)

    def action_of(self, move: str, encoding: str = "compact") -> int:
        """The number of a legal move."""
        self.points(move)
        action = parse_move(move, self._position.rules.symbols)[0]
        if action.kind == "pass" and self._position.excused:
            raise MoveError("a seat that has gone out by itself has no action")
        return self._encoding_of_moves(encoding).number(str(action), self._position)

    def move_of(self, action: int, encoding: str = "compact") -> Move:
        """The legal move with that number."""
        number = operator.index(action)
        if (move := self._encoding_of_moves(encoding).move(number, self._position)) is None:
            raise MoveError(f"action {quoted(number)} is illegal here; choose one of legal_actions()")
        return Move(move)

    def _encoding(self, name: str) -> "Encoding":
        from hexcore.encoding import encoding_for  # it brings NumPy, which is slow to import

        return encoding_for(self._position.rules, name)

    def _encoding_of_moves(self, name: str) -> "Encoding":
        if self._position.holdings.hands[self.to_move] is None and not self.is_over():
            raise UnknownTilesError(f"actions need seat {self.to_move}'s hand, which is a count; reveal it")
        return self._encoding(name)

    def _enter(self, entry: str, in_file: bool) -> None:
        if not (revealed := parse_reveal(entry)):
            self._push(*advance(self._position, entry, in_file))
            return
        try:
            self.reveal(*revealed)
        except PositionError as error:
            raise MoveError(str(error)) from None

    def _push(self, position: Position, entry: str) -> None:
        self._steps.append(_Step(self._position, entry))
        self._position = position

    def _checked_seat(self, seat: int) -> int:
        if not 0 <= operator.index(seat) < self._position.rules.seats:
            raise ValueError(f"there is no seat {quoted(seat)}; use 0 to {self.players - 1}")
        return operator.index(seat)

    def _checked_ply(self, ply: int) -> int:
        if not 0 <= operator.index(ply) <= len(self._steps):
            raise ValueError(f"there is no ply {quoted(ply)}; use 0 to {len(self._steps)}")
        return operator.index(ply)

    def _identity(self) -> tuple[object, ...]:
        position = self._position
        return position.rules.identity, position.layout.canonical(), position.holdings

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, State) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def __copy__(self) -> "State":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "State":
        return self.copy()

    def _repr_svg_(self) -> str:
        from hexcore.pictures import sheet_svg

        return sheet_svg(self._position, comment=self.comment)

    def __repr__(self) -> str:
        return f"<State: {self.game}, {len(self._position.layout.board)} laid, seat {self.to_move} to move>"


def new_game(game: str, players: int = 2, seed: int | None = None, **options: object) -> State:
    """A fresh deal, which depends only on the game, its options and the seed."""
    with blaming("players"):
        seats = read_integer(players)
    return State(deal(rules_for(game, options, seats), seed))


def replay(state: State, entry: str) -> None:
    """Plays an entry of a file's moves, which must name any draw that only a shuffle of ours would decide."""
    state._enter(entry, in_file=True)


def record_of(state: State, seats: Sequence[int]) -> State:
    """The game as those seats would write it down between them, with no comment or meta."""
    seen = State(state._position.seen_by(*seats))
    seen._steps = [_Step(*step) for step in steps_seen_by(state._steps, state._position, *seats)]
    return seen


def steps_of(state: State) -> Sequence[Step]:
    return state._steps


def check_state(state: object) -> None:
    if not isinstance(state, State):
        cure = (
            "hexcore.openspiel.to_state"
            if hasattr(state, "get_game")
            else "hexcore.new_game or hexcore.loads"
        )
        raise TypeError(f"this needs a hexcore.State, not a {type(state).__name__}; get one from {cure}")
