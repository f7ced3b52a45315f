"""What any tree is told of its root moves, and what it tells of them."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from search.runtime import Job
from search.runtime.budget import Budget
from search.runtime.threats import LOSES, WINS

_THREAT_COST = 1.2  # for each unseen tile that could then win


class Glance(NamedTuple):
    """What is known of a root move before any simulation."""

    handicap: float = 0  # taken from its prior, as a logarithm
    result: int = 0  # 1 for a sure win, and -1 for a sure loss
    plies: int = 0  # within which that comes; 0 if nothing is sure


def glances_from(threats: Mapping[int, int]) -> dict[int, Glance]:
    usual = {0: Glance(), WINS: Glance(result=1, plies=1), LOSES: Glance(result=-1, plies=2)}
    return {code: usual.get(tiles) or Glance(_THREAT_COST * tiles) for code, tiles in threats.items()}


class AnyTree(Protocol):
    """The native `Tree`, which describes each method, or a `BatchedTree`."""

    knows_margins: bool

    def plant(self, job: Job, thread: int, glances: Mapping[int, Glance]) -> None: ...
    def grow(self, budget: Budget, simulations: int, leader: bool) -> None: ...
    def follow(self, shares: Mapping[int, float]) -> None: ...
    def simulate_once(self) -> None: ...
    def try_an_unproven_move(self) -> None: ...
    def root_moves(self, fewest: int) -> Mapping[int, tuple[int, float, float, float, float, float]]: ...
    def draws(self) -> Mapping[int, tuple[int, float]]: ...
    def proofs(self) -> Mapping[int, tuple[int, int]]: ...
    def contest(self) -> tuple[int, int, bool]: ...
    def line(self, move: int, longest: int) -> list[str]: ...
