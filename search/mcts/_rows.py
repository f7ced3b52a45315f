"""Which root moves an answer shows, in what order, and how sure each figure is."""

import math
from typing import NamedTuple

from search.runtime import Calibration, Request

_EQUAL_WINS, _EQUAL_VISITS = 0.02, 0.1  # the gap in chance, and the least share of visits, of an equal move
_ROW_SHARE = 1 / 8  # of the leader's visits, for each row that is shown
_ALL_ROWS_SHARE = 0.6  # and for all of them together
_NEARLY = 0.7  # of that share, for a row to count as having had it
_LEAST_VARIANCE, _FIRST_SQUARES = 0.001, 0.1  # so that a few leaves which agree do not pass for certainty


class Tried(NamedTuple):
    """Sums over a root move's simulations."""

    visits: int
    wins: float
    margins: float
    ties: float
    squares: float
    drift: float  # the wins over those that its mean would give, had that stayed as it was a while ago

    @property
    def win(self) -> float:
        return self.wins / self.visits

    @property
    def sampling_error(self) -> float:
        variance = max(0, self.squares / self.visits - self.win**2)
        return math.sqrt((variance + _LEAST_VARIANCE + _FIRST_SQUARES / self.visits) / self.visits)

    def pooled(self, other: "Tried") -> "Tried":
        return Tried._make(own + more for own, more in zip(self, other, strict=True))

    def error(self, calibration: Calibration) -> float:
        """Of its chance. Simulations are not independent, since the tree learns, so the drift counts too."""
        error = math.hypot(self.sampling_error, self.drift / self.visits)
        noise = (calibration.chance(self.win + error) - calibration.chance(self.win - error)) / 2
        return calibration.error(calibration.chance(self.win), self.ties / self.visits, noise)


UNTRIED = Tried(0, 0, 0, 0, 0, 0)


def calibration_for(request: Request, tried: dict[int, Tried]) -> Calibration:
    return Calibration.of(request, "mcts", sum(each.visits for each in tried.values()))


def shares_for(request: Request, tried: dict[int, Tried]) -> dict[int, float]:
    """The moves that are to follow the leader, each with its share of the leader's visits."""
    rows = _by_merit(request, tried)[: request.shown]
    return dict.fromkeys(rows, _row_share(request)) | dict.fromkeys(request.asked, 1)


def best_first(request: Request, tried: dict[int, Tried], threats: dict[int, int]) -> list[int]:
    tried = {code: each for code, each in tried.items() if each.visits}
    if not (request.compares and tried):
        return _safest_first(sorted(tried, key=tried.__getitem__, reverse=True), tried, threats)
    order = _safest_first(_by_merit(request, tried), tried, threats)
    fewest = _row_share(request) * max(each.visits for each in tried.values()) * _NEARLY
    order[1:] = sorted(
        order[1:], key=lambda code: tried[code].visits < fewest
    )  # too new to have had its share
    rows = [code for place, code in enumerate(order) if place < request.shown or code in request.asked]
    calibration = calibration_for(request, tried)
    chances = {code: round(calibration.chance(tried[code].win), 4) for code in rows}
    highest = max(chances.values())
    first = next(code for code in rows if highest - chances[code] < _EQUAL_WINS)
    rows.sort(
        key=lambda code: (code == first, round(chances[code], 3), tried[code].margins / tried[code].visits)
    )
    return rows[::-1] + [code for code in order if code not in chances]


def _row_share(request: Request) -> float:
    return min(_ROW_SHARE, _ALL_ROWS_SHARE / request.shown)


def _by_merit(request: Request, tried: dict[int, Tried]) -> list[int]:
    """By a lower bound on each move's worth, since visits that were owed to a move say nothing of it.

    The first is among the most searched. Moves that were never tried come last, as they are given.
    """
    bounds = {
        code: each.win + request.settings.margin_worth * each.margins / each.visits - each.sampling_error
        for code, each in tried.items()
        if each.visits
    }
    order = sorted(tried, key=lambda code: bounds.get(code, -math.inf), reverse=True)
    most = max((each.visits for each in tried.values()), default=0)
    firsts = [code for code in order if 2 * tried[code].visits >= most][:1]
    return firsts + [code for code in order if code not in firsts]


def _safest_first(order: list[int], tried: dict[int, Tried], threats: dict[int, int]) -> list[int]:
    """Of the moves that are as good as the first, the one that lets fewest tiles win goes first."""
    if order and threats[order[0]] > 0:
        best = tried[order[0]]
        equals = [
            code
            for code in order
            if tried[code].visits >= _EQUAL_VISITS * best.visits and tried[code].win >= best.win - _EQUAL_WINS
        ]
        order.insert(0, order.pop(order.index(min(equals, key=threats.__getitem__))))
    return order
