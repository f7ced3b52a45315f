"""The weights of a network, and their file: a NumPy .npz of 16-bit arrays, with about.json beside them.

It is read without NumPy, whose import would double the time that a command takes to start.
"""

import io
import json
import math
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from hexcore.common import quoted
from hexcore.games import features_class, rules_for
from hexcore.model import Rules
from hexcore.native.features import Features
from hexcore.native.game import Game
from search.evaluation._model import FORMAT, EvaluatorError, check_heading, check_names
from search.evaluation.network import NetworkEvaluator, Weights, array_shapes

_ABOUT = "about.json"
_MOST_BYTES = 1 << 24  # of a member, unpacked
_EITHER_WAY = "open_hands"  # every network is trained with this option both on and off


@dataclass(frozen=True, eq=False)
class NetworkModel:
    name: str
    rules: Rules
    arrays: Mapping[str, bytes] = field(repr=False)
    training: Mapping[str, Any]
    weights: Weights = field(init=False, repr=False)
    kind = "network"

    def __post_init__(self) -> None:
        features = features_for(self.rules)
        weights = Weights(features.of_positions.size, features.of_moves.size, self.arrays)
        object.__setattr__(self, "weights", weights)

    def __reduce__(self) -> tuple[Any, ...]:
        return NetworkModel, (self.name, self.rules, self.arrays, self.training)

    def check_fits(self, rules: Rules) -> None:
        if misfit := _misfit(self.rules, rules):
            raise EvaluatorError(f"{self.name}: this network is for {misfit}; `hexsolve train` makes others")

    def evaluator_for(self, game: Game) -> NetworkEvaluator:
        return NetworkEvaluator(game, self.weights)

    def as_bytes(self) -> bytes:
        import numpy as np

        features, file = features_for(self.rules), io.BytesIO()
        about = {
            "format": FORMAT,
            "evaluator": self.kind,
            "game": self.rules.game,
            "players": self.rules.seats,
            "options": self.rules.changed_options(),
            "training": self.training,
            "position_features": features.of_positions.groups,
            "move_features": features.of_moves.groups,
        }
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(_ABOUT, json.dumps(about, indent=1))
            for name, shape in shapes_for(features).items():
                with archive.open(f"{name}.npy", "w") as member:
                    np.save(member, np.frombuffer(self.arrays[name], "<i2").reshape(shape))
        return file.getvalue()


def features_for(rules: Rules) -> Features:
    return features_class(rules.game)(rules.native(rules))


def shapes_for(features: Features) -> dict[str, tuple[int, ...]]:
    return array_shapes(features.of_positions.size, features.of_moves.size)


def read_network(name: str, content: bytes) -> NetworkModel:
    """Raises ValueError."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            about = json.loads(_member(archive, _ABOUT))
            check_heading(about, "network")
            rules = _rules_of(about)
            features = features_for(rules)
            _check_features("position_features", about, features.of_positions.groups)
            _check_features("move_features", about, features.of_moves.groups)
            arrays = {each: _array(archive, each, shape) for each, shape in shapes_for(features).items()}
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, json.JSONDecodeError) as error:
        raise ValueError(f"the network is damaged ({error})") from None
    return NetworkModel(name, rules, arrays, about.get("training", {}))


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    if name not in archive.namelist():
        raise ValueError(f"it lacks {name}, so it is no network of hexsolve's")
    if archive.getinfo(name).file_size > _MOST_BYTES:
        raise ValueError(f"{name} is too large")
    return archive.read(name)


def _rules_of(about: Mapping[str, Any]) -> Rules:
    options, seats = about.get("options"), about.get("players")
    if not isinstance(options, dict) or type(seats) is not int:
        raise ValueError(f"{_ABOUT} must give its options and players")
    return rules_for(about.get("game"), options, seats)


def _check_features(part: str, about: Mapping[str, Any], groups: Mapping[str, Mapping[str, int]]) -> None:
    check_names(part, about.get(part), groups)
    for ours, theirs in zip(groups.items(), about[part].items(), strict=True):
        if json.dumps(ours) != json.dumps(theirs):  # the order of groups and axes decides the rows
            raise ValueError(f"{part}: {quoted(theirs[0])} is not laid out as this hexsolve has it")


def _array(archive: zipfile.ZipFile, name: str, shape: tuple[int, ...]) -> bytes:
    content, size = _member(archive, f"{name}.npy"), 2 * math.prod(shape)
    header = f"{{'descr': '<i2', 'fortran_order': False, 'shape': {shape}, }}".encode()
    if not content[:-size].rstrip().endswith(header):
        raise ValueError(f"{name} is not an array of 16-bit integers with the shape {shape}")
    return content[-size:]


def _misfit(trained: Rules, rules: Rules) -> str | None:
    if trained.game != rules.game:
        return f"{trained.game}, not {rules.game}"
    if trained.seats != rules.seats:
        return f"{trained.seats} seats, not {rules.seats}"
    for option, value in trained.options.items():
        if option != _EITHER_WAY and value != rules.options[option]:
            if isinstance(value, tuple):
                return f"another {option}"
            return f"{option}={json.dumps(value)}, not {json.dumps(rules.options[option])}"
    return None
