"""The networks and the history of a training run. Each file is replaced whole, so a kill loses one round."""

from dataclasses import asdict
from typing import NamedTuple

from hexcore.common import seed_word
from hexcore.model import Rules
from search.evaluation.network_arrays import Arrays
from search.evaluation.network_model import NetworkModel, read_network
from search.runs import RunError, RunFolder, rules_settings
from search.training._curve import curve_svg
from search.training._history import History, read_rounds

BEST, LATEST, ORIGIN, CURVE = "network.npz", "latest.npz", "origin.npz", "curve.svg"


class Origin(NamedTuple):
    """The network that a run starts from."""

    name: str
    digest: str | None  # of a user's file
    network: NetworkModel


class Folder:
    def __init__(
        self, run: RunFolder, rules: Rules, any_rules: bool, seed: int | None, origin: Origin | None
    ) -> None:
        """Without a seed or an origin, it goes on with the folder's own."""
        self._run, is_new = run, not run.record
        try:
            rounds = [] if is_new else read_rounds(run.record)
        except ValueError as error:
            raise run.damage(str(error)) from None
        name = origin.name if origin else run.record.get("from")
        seed = seed_word(run.seed(seed))
        self.history = History(rules, seed, run.record.get("from", name), rounds, any_rules=any_rules)
        if origin and "from" not in run.record.get("contents", {}):
            self._check_by_its_copy(origin)
        settings = rules_settings(rules) | {"seed": seed, "from": name}
        if any_rules or "any_rules" in run.record:
            settings["any_rules"] = any_rules
        if is_new:
            settings["rounds"] = []
        run.claim(settings, {"from": origin.digest} if origin else {}, bool(rounds))
        if origin and not rounds:
            copy = self.history.network(ORIGIN, self._adapted(origin.network), origin.network.training)
            run.replace(ORIGIN, copy.as_bytes())
        run.resume_after(self.history.last.games)

    def latest(self) -> NetworkModel | None:
        """The network that training goes on from."""
        return self._network(LATEST) if self.history.rounds else self.best()

    def best(self) -> NetworkModel | None:
        """The network to beat."""
        if self.history.has_kept:
            return self._network(BEST)
        return self._network(ORIGIN) if self.history.origin else None

    def save(self, networks: dict[str, NetworkModel]) -> None:
        """The history goes last, so it never tells of a network that is not there."""
        for name, network in networks.items():
            self._run.replace(name, network.as_bytes())
        self._run.replace(CURVE, curve_svg(self.history).encode())
        self._run.save({"rounds": list(map(asdict, self.history.rounds))})

    def _check_by_its_copy(self, origin: Origin) -> None:
        """An earlier release noted no digest."""
        has_copy = self.history.origin == origin.name and (self._run.path / ORIGIN).exists()
        if (
            origin.digest
            and has_copy
            and self._arrays_of(self._network(ORIGIN)) != self._arrays_of(origin.network)
        ):
            raise self._run.refusal("from", f"the network that is in its {ORIGIN}")

    def _arrays_of(self, network: NetworkModel) -> Arrays:
        return network.arrays_for(self.history.network_rules)

    def _adapted(self, network: NetworkModel) -> Arrays:
        arrays, trained, seats = (
            self._arrays_of(network),
            network.rules.seats,
            self.history.network_rules.seats,
        )
        if seats > trained and "players" not in network.fits:
            return arrays.with_more_seats(trained, seats)
        return arrays

    def _network(self, name: str) -> NetworkModel:
        file = self._run.path / name
        try:
            network = read_network(name, file.read_bytes())
            network.check_fits(self.history.rules)
        except (FileNotFoundError, ValueError) as error:
            cause = error if isinstance(error, ValueError) else "it is missing"
            cure = "put it back" if self.history.rounds else "give the same --from again"
            raise RunError(f"{file}: {cause}; {cure}, or start another folder --from a network") from None
        return network
