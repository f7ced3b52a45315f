"""Clues to where the tiles of one set have been, and what to do when they cannot all be true."""

import random
from functools import lru_cache
from typing import NamedTuple

from hexcore.model import Clue, Hint, Lack, Position, Transfer, members
from hexcore.native.journeys import Journeys

Step = tuple[Position, str]  # an entry of a record, after the position in which it was made

_TRADES_A_CLUE = 4000  # to mend a history. The records of self-play need under a tenth of that
_TRADES_IN_VAIN = 20_000_000  # in all, while looking for mistakes: some tenths of a second


class Evidence(NamedTuple):
    clues: tuple[Clue, ...]  # in order, from when all the tiles were in the boneyard
    places: tuple[int, ...]  # where each tile is now
    unseen: int  # those whose places are right only in number

    def journeys(self, rng: random.Random) -> Journeys:
        """A random history that fits. There must be one."""
        while not (journeys := self._first_guess(rng)).mend(self._patience):
            pass
        journeys.forget_start()
        return journeys

    def without(self, plies: frozenset[int]) -> "Evidence":
        """What is left if those entries of the record are not believed."""
        clues = tuple(
            clue._replace(tile=None) if isinstance(clue, Transfer) and clue.ply in plies else clue
            for clue in self.clues
            if not (isinstance(clue, Lack) and clue.ply in plies)
        )
        return self._replace(clues=clues)

    def mistaken_plies(self) -> frozenset[int] | None:
        """As few entries as can be found without which the rest fit; None if none are found in time."""
        return _mistaken_plies(self._replace(clues=tuple(c for c in self.clues if not isinstance(c, Hint))))

    @property
    def _patience(self) -> int:
        return _TRADES_A_CLUE * min(len(self.clues), 500)

    def _first_guess(self, rng: random.Random) -> Journeys:
        places, tiles = list(self.places), members(self.unseen)
        for tile, other in zip(tiles, rng.sample(tiles, len(tiles)), strict=True):
            places[tile] = self.places[other]
        return Journeys(self.clues, places, self.unseen, rng.getrandbits(64))

    def _fits(self) -> bool:
        return self._first_guess(random.Random(0)).mend(self._patience)


@lru_cache(maxsize=16)
def _mistaken_plies(evidence: Evidence) -> frozenset[int] | None:
    if evidence._fits():
        return frozenset()
    blocks = [clue.ply for clue in evidence.clues if isinstance(clue, Lack) and clue.ply is not None]
    others = [clue.ply for clue in evidence.clues if isinstance(clue, Transfer) and clue.ply is not None]
    dropped, failures = frozenset([*blocks, *others]), _TRADES_IN_VAIN // evidence._patience
    if not evidence.without(dropped)._fits():
        return None
    for ply in dict.fromkeys(reversed([*blocks, *others])):  # each that fits is believed again
        if evidence.without(dropped - {ply})._fits():
            dropped -= {ply}
        elif (failures := failures - 1) < 0:
            return None
    singles = (frozenset([ply]) for ply in blocks[:failures]) if len(dropped) > 1 else ()
    return next((single for single in singles if evidence.without(single)._fits()), dropped)
