"""Fresh deals, and deals of the tiles that a position leaves unknown."""

from collections.abc import Iterable

from hexcore.common import PositionError, prefixing, read_integer, seed_word
from hexcore.model import Position, Rules
from hexcore.native import fresh_deal, redealt
from hexcore.native.game import Dealer
from hexcore.play._moves import settled

_LARGEST_HEAD_START = 10_000


def deal(rules: Rules, seed: int | None) -> Position:
    layout, holdings = fresh_deal(rules, seed_word(seed))
    return Position(rules, layout, holdings, excused=len(layout.out))


def read_head_start(points: Iterable[object], rules: Rules) -> tuple[int, ...]:
    """Points for each seat, in order of play. Raises PositionError."""
    with prefixing("head start", PositionError):
        whole = tuple(map(read_integer, points))
        if len(whole) != rules.seats:
            raise ValueError(
                f"there are {rules.seats} seats; give points for each, as in 0{',5' * (rules.seats - 1)}"
            )
        if any(whole) and not rules.has_points:
            raise ValueError(f"{rules.title} has no points")
        if max(map(abs, whole)) > _LARGEST_HEAD_START:
            raise ValueError(f"keep the points within ±{_LARGEST_HEAD_START:,}")
    return whole


def with_head_start(position: Position, points: tuple[int, ...]) -> Position:
    """The first of the points go to the seat that is to move."""
    layout = position.layout
    scores = (
        score + points[(seat - layout.to_move) % len(points)] for seat, score in enumerate(layout.scores)
    )
    return position._replace(layout=layout._replace(scores=tuple(scores)))


def sample(position: Position, seed: int | None, dealer: Dealer | None = None) -> Position:
    holdings = redealt(position, seed_word(seed), dealer)
    shuffled = position.shuffled * (None not in position.holdings.yards)  # else its order is now a given
    return settled(position._replace(holdings=holdings, shuffled=shuffled))
