"""Which games a tournament holds, in what order, and from which seeds."""

import hashlib
import itertools
import json
import os
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache, cached_property
from typing import Any

from hexcore.common import quoted
from hexcore.model import Position, Rules
from hexcore.play import deal, with_head_start
from search.agents import Spec, parse_spec
from search.builds import digest_of, digest_of_file
from search.evaluation import EvaluatorChoice, read_for_run
from search.searcher import SEARCHERS
from search.tournament._errors import TournamentError, blaming
from search.tournament._openings import Opening
from search.tournament._sprt import Sprt

Lineup = tuple[int, ...]  # the agent in each seat


@dataclass(frozen=True)
class Plan:
    """All that decides the games. They are numbered from 0, round by round."""

    rules: Rules
    agents: tuple[Spec, ...]
    rounds: int
    seed: int
    gauntlet: bool
    sprt: Sprt | None
    move_timeout: float
    working_folder: str
    time_margin: float | None = None
    head_start: tuple[int, ...] | None = None
    openings: tuple[Opening, ...] = ()
    annotate: bool = False
    solved: bool = False  # each deal is solved once, and its record is the proof's line

    def __post_init__(self) -> None:
        if self.time_margin is not None and not any("time" in agent.options for agent in self.agents):
            raise TournamentError("time margin: no agent has a time= to overrun; give one, or leave it out")
        if self.sprt and len(self.agents) != 2:
            raise TournamentError(f"SPRT is for a match of two agents, not {len(self.agents)}; leave it out")

    @cached_property
    def pairings(self) -> list[tuple[int, int]]:
        everyone = itertools.combinations(range(len(self.agents)), 2)
        return [pairing for pairing in everyone if pairing[0] == 0 or not self.gauntlet]

    @cached_property
    def lineups(self) -> list[Lineup]:
        """The games of one round, pairing by pairing."""
        seats = range(self.rules.seats)
        if self.solved:
            return [tuple(seats)]
        return [
            tuple(alone if seat == own else other for seat in seats)
            for pairing in self.pairings
            for alone, other in ([pairing] if len(seats) == 2 else [pairing, pairing[::-1]])
            for own in seats
        ]

    @property
    def games(self) -> int:
        return self.rounds * len(self.lineups)

    def fixture(self, number: int) -> tuple[int, Lineup]:
        """A game's round, from 1, and who sits where."""
        earlier, place = divmod(number, len(self.lineups))
        return earlier + 1, self.lineups[place]

    @property
    def evaluators(self) -> dict[str, EvaluatorChoice]:
        return {agent.label: agent.evaluator for agent in self.agents if agent.evaluator}

    def labels(self, lineup: Sequence[int]) -> list[str]:
        return [self.agents[agent].label for agent in lineup]

    def start(self, round_number: int) -> Position:
        seed = self.deal_seed(round_number)
        if self.openings:
            start = self.openings[(round_number - 1) % len(self.openings)].dealt(seed)
        else:
            start = deal(self.rules, seed)
        return with_head_start(start, self.head_start) if self.head_start else start

    def deal_seed(self, round_number: int) -> int:
        return _seed_from("deal", self.seed, round_number)

    def agent_seed(self, round_number: int, lineup: Lineup, seat: int) -> int:
        """An outside agent's owes nothing to the tournament's seed, so that it cannot lead to the deal."""
        secret = None if self.agents[lineup[seat]].is_outside else self.seed
        return _seed_from("agent", secret, round_number, self.labels(lineup), seat)

    def settings(self) -> dict[str, Any]:
        """What a folder must hold for this tournament to resume in it."""
        digest = digest_of("\n".join(each.position for each in self.openings).encode())
        settings = {
            "game": self.rules.game,
            "options": self.rules.changed_options(),
            "players": self.rules.seats,
            "agents": [
                {"kind": each.kind, "options": each.options, "label": each.label} for each in self.agents
            ],
            "rounds": self.rounds,
            "seed": self.seed,
            "gauntlet": self.gauntlet,
            "sprt": self.sprt and asdict(self.sprt),
            "move_timeout": self.move_timeout,
            # The first release wrote none of the rest, so each is None unless it is used.
            "time_margin": self.time_margin,
            "head_start": self.head_start,
            "openings": f"{len(self.openings)} lines, digest {digest}" if self.openings else None,
            "annotate": self.annotate or None,
            "solved": self.solved or None,
        }
        return dict(json.loads(json.dumps(settings)))


def read_agents(texts: Sequence[str], scheduler: str | None = None) -> tuple[Spec, ...]:
    """Each with a label of its own: a second `random` becomes `random #2`. One alone meets itself."""
    if isinstance(texts, str) or not texts:
        raise TournamentError("a tournament needs a list of agents, such as random and greedy")
    agents: dict[str, Spec] = {}
    read_once = cache(read_for_run)
    for text in [*texts, *texts] if len(texts) == 1 else texts:
        with blaming(f"agent {quoted(text)}"):
            spec = parse_spec(text)
            if spec.kind in SEARCHERS:
                spec = replace(spec, evaluator=read_once(spec.options.get("evaluator"), scheduler))
            elif spec.kind == "python":
                spec = replace(spec, file_digest=digest_of_file(os.path.expanduser(spec.options["path"])))
        labels = (f"{spec.label} #{n}" if n > 1 else spec.label for n in itertools.count(1))
        label = next(label for label in labels if label not in agents)
        agents[label] = replace(spec, label=label)
    return tuple(agents.values())


def _seed_from(*parts: object) -> int:
    """Of 63 bits, so that an agent can count on from it."""
    return int.from_bytes(hashlib.blake2b(ascii(parts).encode(), digest_size=8).digest()) >> 1
