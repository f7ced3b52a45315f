"""The folder of a training run. Each file is replaced whole, so a kill loses one round at most."""

import fcntl
import json
from pathlib import Path

from hexcore.common import prefixing, replace_bytes
from hexcore.model import Rules
from search.evaluation.network_model import NetworkModel, read_network
from search.training._curve import curve_svg
from search.training._history import History, TrainingError, read_history

BEST, LATEST, ORIGIN = "network.npz", "latest.npz", "origin.npz"
HISTORY, CURVE = "training.json", "curve.svg"


class LockedFolder:
    """Locked from when it is made until it is closed, or its process dies."""

    def __init__(self, path: Path) -> None:
        if path.exists() and not path.is_dir():
            raise TrainingError(f"{path} is a file; name a folder")
        path.mkdir(parents=True, exist_ok=True)
        self._path, self._lock = path, (path / ".lock").open("ab")
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self.close()
            raise TrainingError(f"{path} is in use by another run; wait for it, or stop it") from None

    def close(self) -> None:
        self._lock.close()

    def _replace(self, name: str, content: bytes) -> None:
        replace_bytes(self._path / name, content, self._path / ".draft")


class Folder(LockedFolder):
    def history(self, rules: Rules) -> History | None:
        """That of the run which the folder holds, if any."""
        if not (file := self._path / HISTORY).exists():
            for name in (BEST, LATEST, ORIGIN, CURVE):
                if (self._path / name).exists():
                    raise TrainingError(f"{self._path} has a {name} but no {HISTORY}; name another folder")
            return None
        with prefixing(str(file), TrainingError):
            try:
                history = read_history(json.loads(file.read_bytes()))
            except RecursionError:
                raise ValueError("it is nested too deeply") from None
        if history.rules.identity != rules.identity:
            raise TrainingError(
                f"{self._path} holds a run with another game, seats or options; see its {HISTORY}, "
                "or name another folder"
            )
        return history

    def latest(self, history: History) -> NetworkModel | None:
        """The network that training goes on from."""
        return self._network(LATEST, history) if history.rounds else self.best(history)

    def best(self, history: History) -> NetworkModel | None:
        """The network to beat."""
        if history.has_kept:
            return self._network(BEST, history)
        return self._network(ORIGIN, history) if history.origin else None

    def _network(self, name: str, history: History) -> NetworkModel:
        file = self._path / name
        try:
            network = read_network(name, file.read_bytes())
            network.check_fits(history.rules)
        except (FileNotFoundError, ValueError) as error:
            cause = error if isinstance(error, ValueError) else "it is missing"
            raise TrainingError(
                f"{file}: {cause}; put it back, or start another folder --from a network"
            ) from None
        return network

    def save(self, history: History, networks: dict[str, NetworkModel]) -> None:
        """The history goes last, so it never tells of a network that is not there."""
        contents = {name: network.as_bytes() for name, network in networks.items()}
        if history.rounds:
            contents[CURVE] = curve_svg(history).encode()
        contents[HISTORY] = json.dumps(history.as_json(), indent=1).encode() + b"\n"
        for name, content in contents.items():
            self._replace(name, content)
