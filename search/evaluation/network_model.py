"""A network, and its file: a NumPy .npz of 16-bit arrays, with about.json beside them."""

import io
import json
import math
import zipfile
from collections.abc import Mapping
from typing import Any

from hexcore.common import prefixing, quoted
from hexcore.formats import unique_keys
from hexcore.games import rules_for
from hexcore.model import Rules
from hexcore.native.features import MOST_ROWS, SEATS, Features
from hexcore.native.game import Game
from search.evaluation._fits import EITHER_HANDS, Fits, every_variation, misfit, read_fits
from search.evaluation._model import EvaluatorError, check_heading
from search.evaluation._npz import Npz
from search.evaluation.network import MOST_WIDTH, NetworkEvaluator, Weights
from search.evaluation.network_arrays import (
    Arrays,
    Groups,
    NamedAxes,
    Shapes,
    Tiles,
    Widths,
    features_for,
    groups_for,
    groups_of,
    named_axes,
    row_count,
    shapes_of,
    tiles_for,
)

__all__ = ["EITHER_HANDS", "NetworkModel", "every_variation", "features_for", "read_network", "shapes_for"]

_FORMAT = 2  # format 1 lacks `fits`
_ABOUT = "about.json"
_MOST_ABOUT_BYTES = 1 << 20


class NetworkModel:
    """`rules` are those that it was trained for. Arrays that name no groups have the rows of those rules."""

    kind = "network"

    def __init__(
        self,
        name: str,
        rules: Rules,
        arrays: Mapping[str, bytes],
        training: Mapping[str, Any],
        fits: Fits = EITHER_HANDS,
    ) -> None:
        """Raises ValueError."""
        self.name, self.rules, self.training, self.fits = name, rules, training, fits
        self.arrays = arrays if isinstance(arrays, Arrays) else Arrays(arrays, groups_for(rules))
        self._weights: dict[tuple[Groups, Tiles], Weights] = {}
        self.weights = self._weights_for(rules)

    def __reduce__(self) -> tuple[Any, ...]:
        return NetworkModel, (self.name, self.rules, self.arrays, self.training, self.fits)

    def check_fits(self, rules: Rules) -> None:
        if fault := misfit(self.rules, self.fits, rules):
            raise EvaluatorError(f"{self.name}: this network is for {fault}; `hexsolve train` makes others")

    def evaluator_for(self, game: Game) -> NetworkEvaluator:
        return NetworkEvaluator(game, self._weights_for(game.rules))

    def as_bytes(self) -> bytes:
        """Equal networks give equal bytes."""
        import numpy as np

        groups, file = self.arrays.groups._asdict(), io.BytesIO()
        about = {
            "format": _FORMAT,
            "evaluator": self.kind,
            "game": self.rules.game,
            "players": self.rules.seats,
            "options": self.rules.changed_options(),
            "fits": self.fits,
            "training": self.training,
            **{part: {name: dict(axes) for name, axes in each} for part, each in groups.items()},
        }
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            with archive.open(_ABOUT, "w") as member:
                member.write(json.dumps(about, indent=1).encode())
            for name, shape in self.arrays.shapes.items():
                with archive.open(f"{name}.npy", "w") as member:
                    np.save(member, np.frombuffer(self.arrays[name], "<i2").reshape(shape))
        return file.getvalue()

    def arrays_for(self, rules: Rules) -> Arrays:
        """For any rules of its game, whether or not it fits them."""
        return self.arrays.laid_out_for(groups_for(rules), tiles_for(self.rules, rules))

    def _weights_for(self, rules: Rules) -> Weights:
        if (layout := (groups_for(rules), tiles_for(self.rules, rules))) not in self._weights:
            arrays, is_told_seats = (
                self.arrays_for(rules),
                SEATS in dict(self.arrays.groups.position_features),
            )
            self._weights[layout] = Weights(arrays, arrays.shapes, is_told_seats)
        return self._weights[layout]


def shapes_for(features: Features) -> Shapes:
    """Of a new network."""
    return shapes_of(groups_of(features), Widths())


def read_network(name: str, content: bytes) -> NetworkModel:
    """Raises ValueError."""
    file = Npz(content)
    text = file.text(_ABOUT, _MOST_ABOUT_BYTES)
    try:
        about = json.loads(text, object_pairs_hook=unique_keys)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"the network is damaged ({_ABOUT}: {error})") from None
    check_heading(about, "network", _FORMAT)
    rules = _rules_of(about)
    with prefixing("fits"):
        fits = read_fits(about.get("fits", EITHER_HANDS), rules)
    groups = Groups(*(_groups_of(part, about.get(part)) for part in Groups._fields))
    arrays = {each: _array(file, each, shape) for each, shape in shapes_of(groups, _widths_of(file)).items()}
    return NetworkModel(name, rules, Arrays(arrays, groups), about.get("training", {}), fits)


def _rules_of(about: Mapping[str, Any]) -> Rules:
    options, seats = about.get("options"), about.get("players")
    if not isinstance(options, dict) or type(seats) is not int:
        raise ValueError(f"{_ABOUT} must give its options and players")
    return rules_for(about.get("game"), options, seats)


def _groups_of(part: str, given: object) -> NamedAxes:
    if not isinstance(given, dict):
        raise ValueError(f"{part} is missing, or does not name its features")
    for name, axes in given.items():
        lengths = axes.values() if isinstance(axes, dict) and len(axes) <= 4 else [0]
        if not all(type(length) is int and length > 0 for length in lengths):
            raise ValueError(f"{part}: {quoted(name)} must give the length of each axis, of four at most")
    if row_count(groups := named_axes(given)) > MOST_ROWS:
        raise ValueError(f"{part} has over {MOST_ROWS:,} features")
    return groups


def _widths_of(file: Npz) -> Widths:
    hidden, policy = (file.array(name, MOST_WIDTH**2)[0] for name in ("hidden_weights", "policy_weights"))
    if (len(hidden), len(policy)) != (2, 1):
        raise ValueError("hidden_weights must have two axes, and policy_weights one")
    widths = Widths(hidden[1], hidden[0], policy[0])
    if not all(1 <= width <= MOST_WIDTH for width in widths):
        raise ValueError(f"its layers' widths are {tuple(widths)}, and each must be from 1 to {MOST_WIDTH}")
    return widths


def _array(file: Npz, name: str, shape: tuple[int, ...]) -> bytes:
    found, content = file.array(name, max(math.prod(shape), MOST_WIDTH**2))
    if found != shape:
        raise ValueError(f"{name} must have the shape {shape}, not {quoted(found)}")
    return content
