"""The two encodings, behind one face."""

from functools import lru_cache
from typing import Literal, Protocol, overload

import numpy as np

from hexcore.common import quoted, suggestion
from hexcore.encoding._actions import Actions
from hexcore.encoding._planes import Planes, planes
from hexcore.encoding.encoder import Encoder
from hexcore.model import Position, Rules
from hexcore.native import bridge, game_at


class Encoding(Protocol):
    """A position with moves must list its mover's hand."""

    name: str
    count: int  # of actions

    def observe(self, position: Position, seat: int) -> Planes:
        """What a seat sees of the position."""

    def legal(self, position: Position) -> list[int]:
        """In rising order."""

    def number(self, move: str, position: Position) -> int:
        """Of a legal move, as the game writes it."""

    def move(self, number: int, position: Position) -> str | None:
        """None unless the action is legal."""

    def text(self, number: int, position: Position | None) -> str:
        """The move that a legal action stands for, and some words for any other."""


class _Planes(Actions):
    name = "planes"

    def observe(self, position: Position, seat: int) -> Planes:
        return planes(position.seen_by(seat), seat)

    def move(self, number: int, position: Position) -> str | None:
        return self.text(number, position) if number in self.legal(position) else None


class Compact:
    name = "compact"

    def __init__(self, rules: Rules) -> None:
        self._encoder = Encoder(rules)
        self.count, self.columns = self._encoder.numbering.count, self._encoder.columns

    def observe(self, position: Position, seat: int) -> Planes:
        observation = np.empty(self._encoder.shape, np.float32)
        self._encoder.observe(position, seat, observation)
        return observation

    def legal(self, position: Position) -> list[int]:
        return sorted(self._encoder.codes_by_action(position))

    def number(self, move: str, position: Position) -> int:
        return self.numbers(position)[move]

    def numbers(self, position: Position) -> dict[str, int]:
        """Of all the legal moves, in rising order."""
        codes, game = self._encoder.codes_by_action(position), game_at(position)
        return {bridge.text_of(game, codes[number]): number for number in sorted(codes)}

    def move(self, number: int, position: Position) -> str | None:
        return self._encoder.move_of(position, number) if 0 <= number < self.count else None

    def text(self, number: int, position: Position | None) -> str:
        return (position and self.move(number, position)) or f"action {number}"


_ENCODINGS: dict[str, type[_Planes | Compact]] = {"planes": _Planes, "compact": Compact}


@overload
def encoding_for(rules: Rules, name: Literal["compact"]) -> Compact: ...
@overload
def encoding_for(rules: Rules, name: str) -> Encoding: ...
def encoding_for(rules: Rules, name: str) -> Encoding:
    """Raises ValueError for an unknown name."""
    if not isinstance(name, str) or name not in _ENCODINGS:
        raise ValueError(f"{quoted(name)} is not an encoding; {suggestion(str(name), _ENCODINGS)}")
    return _shared(rules, name)


@lru_cache(maxsize=32)
def _shared(rules: Rules, name: str) -> Encoding:
    return _ENCODINGS[name](rules)
