"""A player with a person's faults, all of which fade as one number, its skill, grows from 0.

It notices only some of the legal moves. It judges those at a glance, by their priors, and misjudges each by
a little, so close moves change places and far ones do not. With enough skill it then searches its favourites.
"""

import random
import threading

from hexcore import Move, State
from hexcore.common import seed_word
from hexcore.model import Position
from hexcore.native import bridge, own_game
from search.evaluation import Asked, Evaluator, EvaluatorChoice
from search.runtime.rollouts import winning_turns
from search.searcher import Searcher, position_to_search

MOST_SKILL = 12  # here it searches about as much as the engine does in a second
FIRST_TO_TAKE_WINS = 4  # a level

_ALWAYS_NOTICED = 2
_SEES_ALL = 10  # the skill at which nothing is overlooked
_HAZE = 10.0  # divided by the skill, it is the most that a prior is misjudged by
_FIRST_TO_SEARCH = 6  # each skill beyond it brings ten times the nodes, and twice the favourites
_DEALS_TO_BE_SURE = 8
_MEMORY = 32


class Person:
    """Its move depends only on what the mover sees of the position, its skill and its seed."""

    def __init__(self, seed: int | None = None, evaluator: Asked = None) -> None:
        self._seed, self._choice = seed_word(seed), EvaluatorChoice(evaluator)
        self._evaluator: Evaluator | None = None

    def move(
        self, state: State, skill: float, takes_wins: bool, until: threading.Event | None = None
    ) -> Move:
        """For a game that is not over."""
        position = position_to_search(state, clairvoyant=False)
        evaluator = self._evaluator_at(position)
        game, codes = evaluator.game, bridge.legal_codes(evaluator.game)
        # With the seed alone, a caller who keeps one seed would have the same slips at every turn.
        rng = random.Random(f"{self._seed} {len(position.layout.board)} {len(codes)} {sum(codes)}")
        favourites = _favourites(evaluator, codes, skill, rng)
        if takes_wins and (wins := winning_turns(game, codes, _DEALS_TO_BE_SURE, rng.getrandbits(64))):
            favourites = _favourites(self._evaluator_at(position), wins, skill, rng)[:1]
        moves = [Move(bridge.text_of(game, code)) for code in favourites]
        if len(moves) == 1:
            return moves[0]
        nodes = len(moves) + round(10 ** (skill - _FIRST_TO_SEARCH))
        searcher = Searcher(seed=rng.getrandbits(64), memory=_MEMORY, evaluator=self._choice)
        return searcher.analyze(state, nodes=nodes, top=1, only=moves, infer=False, until=until).moves[0].move

    def _evaluator_at(self, position: Position) -> Evaluator:
        if self._evaluator and self._evaluator.game.rules is position.rules:
            own_game(position, self._evaluator.game)
        else:
            self._evaluator = self._choice.model_for(position.rules).evaluator_for(own_game(position))
        return self._evaluator


def _favourites(evaluator: Evaluator, codes: list[int], skill: float, rng: random.Random) -> list[int]:
    sight = 1 - max(0, 1 - skill / _SEES_ALL) ** 2
    noticed = rng.sample(codes, min(len(codes), _about(_ALWAYS_NOTICED + len(codes) ** sight, rng)))
    haze = _HAZE / skill
    glances = {
        code: prior + haze * (rng.random() - rng.random())
        for code, prior in zip(noticed, evaluator.priors_of(noticed), strict=True)
    }
    noticed.sort(key=glances.__getitem__, reverse=True)
    return noticed[: _about(2 ** max(0, skill - _FIRST_TO_SEARCH), rng)]


def _about(number: float, rng: random.Random) -> int:
    """Rounded up or down by chance, so that strength grows smoothly with skill."""
    return int(number + rng.random())
