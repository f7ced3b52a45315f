"""Many games at once, as arrays in the compact encoding."""

import copy
import operator
import random
import threading
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hexcore.common import MoveError, PositionError, quoted, seed_word
from hexcore.encoding.walker import Stepper
from hexcore.play import deal
from hexcore.state import State, new_game

_FIRST_ROOM = 32  # moves, for each game
_PICKLE_FORMAT = 1


class _Frame(NamedTuple):
    """All the games between two steps. A step makes a new one, so a refused step changes nothing."""

    seeds: NDArray[np.uint64]
    lengths: NDArray[np.int64]
    observations: NDArray[np.float32]
    masks: NDArray[np.bool_]
    to_move: NDArray[np.int64]


class Batch:
    """`size` games that are stepped together, without the GIL. One that ends is dealt afresh.

    Each step makes new arrays, so those of earlier steps may be kept.
    """

    __module__ = "hexcore"

    def __init__(
        self, game: str, size: int, players: int = 2, seed: int | None = None, **options: object
    ) -> None:
        self._prepare(game, players, options)
        if (size := operator.index(size)) < 1:
            raise ValueError(f"the size must be 1 or more, not {quoted(size)}")
        self._moves = np.zeros((size, _FIRST_ROOM), np.uint32)
        seeds = np.frombuffer(random.Random(seed_word(seed)).randbytes(8 * size), "<u8")
        self._advance(seeds.astype(np.uint64), np.full(size, -1, np.int64), np.zeros(size, np.int64))

    def __len__(self) -> int:
        return len(self._moves)

    @property
    def observations(self) -> NDArray[np.float32]:
        """What each game's mover sees: size, tiles, columns."""
        return self._frame.observations

    @property
    def masks(self) -> NDArray[np.bool_]:
        """The legal actions: size, actions."""
        return self._frame.masks

    @property
    def to_move(self) -> NDArray[np.int64]:
        return self._frame.to_move

    @property
    def columns(self) -> tuple[str, ...]:
        """The names of an observation's columns."""
        return self._stepper.encoder.columns

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Plays an action in each game. Returns the rewards, by game and seat, and which games ended.

        Raises MoveError, and changes no game, unless every action is legal.
        """
        given = np.asarray(actions)
        if given.shape != (len(self),) or given.dtype.kind not in "iu":
            raise MoveError(
                f"a step takes {len(self)} whole numbers, one for each game, not {given.dtype} of shape "
                f"{given.shape}"
            )
        with self._stepping:
            seeds, lengths = self._frame.seeds.copy(), self._frame.lengths.copy()
            if lengths.max() == self._moves.shape[1]:
                self._moves = np.concatenate([self._moves, self._moves], axis=1)
            return self._advance(seeds, lengths, given.astype(np.int64)), lengths == 0

    def state(self, index: int) -> State:
        """One of the games as it stands, with every tile and its moves so far."""
        with self._stepping:
            index = range(len(self))[operator.index(index)]
            seed = int(self._frame.seeds[index])
            entries = self._stepper.entries(seed, self._moves[index, : self._frame.lengths[index]])
        state = State(deal(self._rules, seed))
        for entry in entries:
            state.play(entry)
        return state

    def __copy__(self) -> "Batch":
        twin = object.__new__(type(self))
        with self._stepping:
            vars(twin).update(vars(self), _moves=self._moves.copy(), _frame=copy.deepcopy(self._frame))
        twin._prepare(self._rules.game, self._rules.seats, self._rules.options)
        return twin

    def __deepcopy__(self, memo: object) -> "Batch":
        return copy.copy(self)

    def __getstate__(self) -> dict[str, Any]:
        with self._stepping:
            seeds, lengths = self._frame.seeds.tolist(), self._frame.lengths
            games = [
                self._stepper.actions(seed, self._moves[i, : lengths[i]]) for i, seed in enumerate(seeds)
            ]
        rules = self._rules.game, self._rules.seats, dict(self._rules.options)
        return {"format": _PICKLE_FORMAT, "rules": rules, "games": list(zip(seeds, games, strict=True))}

    def __setstate__(self, pickled: dict[str, Any]) -> None:
        if pickled["format"] != _PICKLE_FORMAT:
            raise PositionError("a later hexsolve pickled this batch; upgrade to open it")
        self._prepare(*pickled["rules"])
        seeds, games = map(list, zip(*pickled["games"], strict=True))
        self._moves = np.zeros((len(games), max(map(len, games)) + _FIRST_ROOM), np.uint32)
        self._frame = self._blank_frame(np.array(seeds, np.uint64), np.zeros(len(games), np.int64))
        if not self._stepper.resume(self._moves, games, self._frame):
            raise PositionError("the pickled batch is damaged: its moves are not legal")

    def _prepare(self, game: str, players: int, options: Mapping[str, Any]) -> None:
        self._rules = new_game(game, players, 0, **options).position.rules
        self._stepper, self._stepping = Stepper(self._rules), threading.Lock()

    def _blank_frame(self, seeds: NDArray[np.uint64], lengths: NDArray[np.int64]) -> _Frame:
        size, encoder = len(self), self._stepper.encoder
        observations = np.empty((size, *encoder.shape), np.float32)
        masks, to_move = np.zeros((size, encoder.numbering.count), np.bool_), np.empty(size, np.int64)
        return _Frame(seeds, lengths, observations, masks, to_move)

    def _advance(
        self, seeds: NDArray[np.uint64], lengths: NDArray[np.int64], actions: NDArray[np.int64]
    ) -> NDArray[np.float32]:
        frame = self._blank_frame(seeds, lengths)
        rewards = np.zeros((len(self), self._rules.seats), np.float32)
        illegal = self._stepper.advance(self._moves, actions, frame, rewards)
        if illegal >= 0:
            raise MoveError(f"action {actions[illegal]} is illegal in game {illegal}; see masks[{illegal}]")
        self._frame = frame
        return rewards
