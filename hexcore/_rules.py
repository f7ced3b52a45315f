"""A game with its options and seats."""

import zlib
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any

from hexcore._errors import MoveError, PositionError, prefixing, quoted, suggestion
from hexcore._notation import tile_text
from hexcore._squares import read_board
from hexcore._typed import name_key, read_integer, read_truth
from hexcore.games import ALIASES, GAMES, game_class


class Rules:
    """All that is fixed before the deal. Tiles are numbered in rising order; a set of them is a bit mask."""

    def __init__(self, game: str, options: tuple[tuple[str, Any], ...], seats: int) -> None:
        self.identity = game, options, seats
        self.game, self.options, self.seats = game, dict(options), seats
        self.native = game_class(game)
        self.set_count = self.native.set_count
        self.tiles = self.native.tile_set(self.options)
        self.names = tuple(map(tile_text, self.tiles))
        self.whole_set = (1 << len(self.tiles)) - 1
        self.digest = zlib.crc32(repr(self.identity).encode()) << 32
        self._numbers = {values: number for number, values in enumerate(self.tiles)}

    def __reduce__(self) -> tuple[Callable[..., "Rules"], tuple[object, ...]]:
        return _shared_rules, self.identity

    def set_of(self, seat: int) -> int:
        """Which set and boneyard a seat plays from."""
        return seat if self.set_count > 1 else 0

    def tile_number(self, values: tuple[int, ...]) -> int:
        number = self._numbers.get(values)
        if number is None:
            number = self._numbers.get(tuple(sorted(values)))
        if number is None:
            extent = f"which runs from {self.names[0]} to {self.names[-1]}"
            raise MoveError(f"{tile_text(values)} is not in the set, {extent}; check it and the options")
        return number

    def names_of(self, tiles: int) -> list[str]:
        return [self.names[number] for number in members(tiles)]

    def changed_options(self) -> dict[str, Any]:
        defaults = self.native.option_defaults
        return {name: value for name, value in self.options.items() if value != defaults[name]}


def members(tiles: int) -> list[int]:
    found = []
    while tiles:
        lowest = tiles & -tiles
        found.append(lowest.bit_length() - 1)
        tiles ^= lowest
    return found


def mask_of(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in numbers)


def game_name(name: object) -> str:
    key = name_key(name) if isinstance(name, str) else ""
    key = ALIASES.get(key, key)
    if key not in GAMES:
        raise PositionError(f"game: {quoted(name)} is not a game; {suggestion(key, GAMES)}")
    return key


def rules_for(name: object, options: Mapping[str, object], seats: int, seats_field: str = "players") -> Rules:
    """Checks a game's name, options and seat count as typed."""
    game = game_name(name)
    native = game_class(game)
    fewest, most = native.seat_range
    if not fewest <= seats <= most:
        allowed = f"{fewest} to {most}" if fewest < most else str(most)
        raise PositionError(f"{seats_field}: {native.title} has {allowed} seats, not {quoted(seats)}")
    chosen = dict(native.option_defaults)
    for option, value in standard_keys(options, chosen, "options: ", f"an option of {native.title}").items():
        with prefixing(f"options.{option}", PositionError):
            chosen[option] = _read_option(option, value, chosen[option])
    return _shared_rules(game, tuple(chosen.items()), seats)


def standard_keys(typed: Mapping[str, object], known: Iterable[str], where: str, what: str) -> dict[str, Any]:
    """The entries that are not null, under their standard names."""
    names = {name_key(name): name for name in known}
    found: dict[str, Any] = {}
    for key, value in typed.items():
        name = names.get(name_key(key))
        if name is None:
            raise PositionError(f"{where}{quoted(key)} is not {what}; {suggestion(key, names.values())}")
        if name in found:
            raise PositionError(f"{where}the key '{name}' is repeated; keep one")
        found[name] = value
    return {name: value for name, value in found.items() if value is not None}


def _read_option(name: str, value: object, default: object) -> object:
    if name == "board":
        return read_board(value)
    if name == "side":
        side = name_key(str(value)).replace("color", "colour").removesuffix("s") + "s"
        if side not in ("numbers", "colours"):
            raise ValueError(f"{quoted(value)} is not a side; write numbers or colours")
        return side
    return read_truth(value) if isinstance(default, bool) else read_integer(value)


@lru_cache(maxsize=256)
def _shared_rules(game: str, options: tuple[tuple[str, Any], ...], seats: int) -> Rules:
    with prefixing("options", PositionError):
        game_class(game).check_options(dict(options))
    return Rules(game, options, seats)
