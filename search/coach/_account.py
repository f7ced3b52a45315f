"""What the reviews of many games come to, for each player."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from hexcore import State
from hexcore.native import game_for
from search.coach._judgement import FAULTS, Judgement
from search.coach._players import names_of
from search.coach._summary import totals_of

_WORST = 5


class _Entry(NamedTuple):
    line: int
    phase: str
    move: Judgement


class Account:
    def __init__(self) -> None:
        self.games = 0
        self._entries: dict[str, list[_Entry]] = defaultdict(list)  # by name
        self._lines: dict[str, set[int]] = defaultdict(set)
        self._phases: dict[str, dict[str, None]] = defaultdict(dict)  # those of a name's games, in order

    def add(self, line: int, state: State, judged: Sequence[Judgement], seats: Iterable[int]) -> None:
        """The review of some seats of the game on one line of a file."""
        names, game = names_of(state), game_for(state.position.rules)
        self.games += 1
        for seat in seats:
            self._lines[names[seat]].add(line)
            self._phases[names[seat]] |= dict.fromkeys(game.stages)
        for move in judged:
            rules, layout, holdings, *_ = state.at(move.ply).position
            phase = game.stage_of(layout, holdings.yard_sizes[rules.set_of(move.seat)])
            self._entries[names[move.seat]].append(_Entry(line, phase, move))

    @property
    def has_count_hands(self) -> bool:
        return any(entry.move.partial for entries in self._entries.values() for entry in entries)

    def players(self) -> list[dict[str, Any]]:
        """As JSON has them, in the order in which they first played."""
        return list(map(self._player, self._lines))

    def _player(self, name: str) -> dict[str, Any]:
        entries = self._entries[name]
        faults = [entry for entry in entries if entry.move.verdict in FAULTS]
        worst = sorted(faults, key=lambda entry: -(entry.move.lost or 0))[:_WORST]
        return {
            "name": name,
            **_totals(entries),
            "games": len(self._lines[name]),
            "by_phase": {
                phase: _totals([entry for entry in entries if entry.phase == phase])
                for phase in self._phases[name]
            },
            "worst": [{"line": line, "phase": phase, **move.as_json()} for line, phase, move in worst],
        }


def _totals(entries: list[_Entry]) -> dict[str, Any]:
    return {"games": len({entry.line for entry in entries}), **totals_of([entry.move for entry in entries])}
