"""A network's numbers, and how its rows are found for the features that a game has now."""

import math
from array import array
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from hexcore.common import quoted
from hexcore.games import features_class
from hexcore.model import Rules
from hexcore.native.features import Features
from search.evaluation.network import OUTPUTS

Axes = tuple[tuple[str, int], ...]
NamedAxes = tuple[tuple[str, Axes], ...]
Shapes = dict[str, tuple[int, ...]]
Tiles = tuple[int, ...]  # for each tile of one set, the number in another of the tile that stands for it


class Groups(NamedTuple):
    """Groups of features, in the order of their rows."""

    position_features: NamedAxes
    move_features: NamedAxes


class Widths(NamedTuple):
    value: int = 64
    hidden: int = 32
    policy: int = 32


class Arrays(dict[str, bytes]):
    """The bytes of each array by name, with the groups that the rows are for."""

    def __init__(self, contents: Mapping[str, bytes], groups: Groups) -> None:
        super().__init__(contents)
        self.groups = groups

    @property
    def widths(self) -> Widths:
        hidden, policy = len(self["hidden_biases"]) // 2, len(self["policy_weights"]) // 2
        return Widths(len(self["hidden_weights"]) // 2 // hidden, hidden, policy)

    @property
    def shapes(self) -> Shapes:
        return shapes_of(self.groups, self.widths)

    def laid_out_for(self, groups: Groups, tiles: Tiles = ()) -> "Arrays":
        """The same network, with its rows where those groups have them. Raises ValueError."""
        moved = {
            name: _moved(part, self[name], 2 * self.shapes[name][1], given, wanted, tiles)
            for name, part, given, wanted in zip(
                ("value_rows", "policy_rows"), groups._fields, self.groups, groups, strict=True
            )
            if given != wanted
        }
        return Arrays(self | moved, groups)

    def with_more_seats(self, trained: int, seats: int) -> "Arrays":
        """Seats that it never saw, whose outputs are noise, are judged as its last seat is."""
        copied = {}
        for name in ("output_weights", "output_biases"):
            content, step = self[name], len(self[name]) // OUTPUTS
            last = content[step * (trained - 1) : step * trained]
            copied[name] = content[: step * trained] + last * (seats - trained) + content[step * seats :]
        return Arrays(self | copied, self.groups)


def features_for(rules: Rules) -> Features:
    return features_class(rules.game)(rules.native(rules))


def named_axes(groups: Mapping[str, Mapping[str, int]]) -> NamedAxes:
    return tuple((name, tuple(axes.items())) for name, axes in groups.items())


def groups_of(features: Features) -> Groups:
    return Groups(named_axes(features.of_positions.groups), named_axes(features.of_moves.groups))


@lru_cache(maxsize=64)
def groups_for(rules: Rules) -> Groups:
    return groups_of(features_for(rules))


def tiles_for(own: Rules, rules: Rules) -> Tiles:
    """A tile stands for that with its pips, or the nearest. Sets of one size are matched in order."""
    if len(own.tiles) == len(rules.tiles):
        return ()
    low, high = own.values[0], own.values[-1]
    return tuple(own.tile_number(tuple(min(max(pips, low), high) for pips in tile)) for tile in rules.tiles)


def row_numbers(own: Rules, rules: Rules) -> list[bytes]:
    """For positions and for moves: which row of a network for `own` serves each feature of `rules`."""
    return [
        _moved(part, array("H", range(row_count(given))).tobytes(), 2, given, wanted, tiles_for(own, rules))
        for part, given, wanted in zip(Groups._fields, groups_for(own), groups_for(rules), strict=True)
    ]


def row_count(groups: NamedAxes) -> int:
    return sum(math.prod(length for _, length in axes) for _, axes in groups)


def shapes_of(groups: Groups, widths: Widths) -> Shapes:
    return {
        "value_rows": (row_count(groups.position_features), widths.value),
        "hidden_weights": (widths.hidden, widths.value),
        "hidden_biases": (widths.hidden,),
        "output_weights": (OUTPUTS, widths.hidden),
        "output_biases": (OUTPUTS,),
        "policy_rows": (row_count(groups.move_features), widths.policy),
        "policy_weights": (widths.policy,),
    }


def _moved(
    part: str, rows: bytes, row_bytes: int, given: NamedAxes, wanted: NamedAxes, tiles: Tiles
) -> bytes:
    wanted_axes, found, start = dict(wanted), {}, 0
    for name, axes in given:
        if name not in wanted_axes:
            raise ValueError(
                f"{part} has {quoted(name)}, which is none of this game's features; if a later hexsolve "
                "wrote it, upgrade"
            )
        if [*dict(axes)] != [*dict(wanted_axes[name])]:
            raise ValueError(f"{part}: {quoted(name)} is not laid out as this hexsolve has it")
        end = start + row_bytes * row_count(((name, axes),))
        found[name], start = _resized(rows[start:end], axes, wanted_axes[name], tiles), end
    return b"".join(found.get(group[0]) or bytes(row_bytes * row_count((group,))) for group in wanted)


def _resized(rows: bytes, given: Axes, wanted: Axes, tiles: Tiles) -> bytes:
    """A fact past the end of an axis counts as that end, as it did when the network was trained."""
    if given == wanted:
        return rows
    (axis, length), (_, wanted_length) = given[0], wanted[0]
    step = len(rows) // length
    facts = tiles if tiles and axis == "tile" else range(wanted_length)
    starts = (step * min(fact, length - 1) for fact in facts)
    return b"".join(_resized(rows[start : start + step], given[1:], wanted[1:], tiles) for start in starts)
