"""What a search believes of the hands that it cannot see.

What the moves prove comes from `hexcore.inference`. What they only suggest is added here: a seat that laid
one tile is less likely to have held another that the policy would have laid sooner. Holding it weighs

    floor + (1 - floor) * logistic(laid - held + 1)

where each tile counts with the highest prior of its moves. The floor allows for players who judge otherwise.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

from hexcore import State
from hexcore.inference import Beliefs, Reader, Step
from hexcore.model import Hint, Position, mask_of, parse_move
from hexcore.native import bridge, own_game
from hexcore.state import steps_of
from search.evaluation import Evaluator, Model
from search.results import Chances
from search.runtime import Job, logistic

_REMEMBERED = 256  # moves, so that a game's are each judged once
_BENEFIT_OF_DOUBT = 1.0  # to the tile that was laid, as a logarithm
_FEW_DEALS = 150  # as many as two tiles left to draw can give
_SAMPLES_TO_CHOOSE, _SAMPLES_TO_SHOW, _SAMPLES_TO_WEIGH = 100, 10_000, 1500
_SAMPLES_A_SECOND = 50_000  # of a search's time, which makes about a twentieth of it


class Inference:
    """For one set of rules."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._evaluator: Evaluator | None = None
        self._reader = Reader()
        self._hint = lru_cache(_REMEMBERED)(self._hint_from)

    def beliefs(self, state: State, view: Position, floor: float) -> Beliefs:
        """Those of the mover, whose view of the state is given."""
        if None not in view.holdings.hands:
            return Beliefs((), view)
        steps = steps_of(state.view(state.to_move, history=True))
        return Beliefs(steps, view, self._hints(steps, floor) if floor < 1 else {}, self._reader)

    def _hints(self, steps: Sequence[Step], floor: float) -> dict[int, Hint]:
        return {
            ply: self._hint(before, entry, floor)
            for ply, (before, entry) in enumerate(steps)
            if before.holdings.hands[before.layout.to_move] is None and entry[0].isdigit()
        }

    def _hint_from(self, before: Position, entry: str, floor: float) -> Hint:
        rules, seat = before.rules, before.layout.to_move
        game = own_game(before, self._evaluator.game if self._evaluator else None)
        self._evaluator = self._evaluator or self._model.evaluator_for(game)
        bridge.redeal(game, 0)  # the policy needs some hand
        priors = self._evaluator.tile_priors(before.holdings.may_hold(rules, seat))
        laid = priors[rules.tile_number(parse_move(entry, rules.symbols)[0].values)]
        weights = (floor + (1 - floor) * logistic(laid - held + _BENEFIT_OF_DOUBT) for held in priors)
        return Hint(seat, tuple(-math.log(weight) for weight in weights))


def believing(job: Job, beliefs: Beliefs) -> tuple[Job, list[Chances | None]]:
    """The job, dealing as the beliefs say; and each unseen hand's chances."""
    position, request = beliefs.position, job.request
    if not request.hidden:
        return job, [None] * position.rules.seats
    seed = job.seed() if beliefs.are_informed else 0
    for thread, game in enumerate(job.games):
        game.dealer = beliefs.dealer(seed + thread)
    deals = beliefs.every_deal(_FEW_DEALS, _SAMPLES_TO_WEIGH, seed)
    affordable = min(_SAMPLES_TO_SHOW, (request.limits.time or math.inf) * _SAMPLES_A_SECOND)
    samples = _SAMPLES_TO_CHOOSE + round(affordable if request.compares else affordable / 25)
    hands = hand_chances(beliefs, samples, seed)
    next_hand = hands[(position.layout.to_move + 1) % len(hands)]
    unheld = (tile for tile, name in enumerate(position.rules.names) if next_hand and not next_hand.get(name))
    return job.asking(deals=deals, ruled_out=mask_of(unheld)), hands


def hand_chances(beliefs: Beliefs, samples: int, seed: int) -> list[Chances | None]:
    names = beliefs.position.rules.names
    return [
        hand if hand is None else {names[tile]: round(chance, 4) for tile, chance in hand.items()}
        for hand in beliefs.chances(samples, seed)
    ]
