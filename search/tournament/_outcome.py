"""How a game ended, and the `meta` of its record."""

from typing import Any, NamedTuple

from search.tournament.plan import Plan


class Outcome(NamedTuple):
    scores: list[int]
    winners: list[int]
    forfeit: tuple[int, str] | None = None  # the seat at fault, and the reason
    first: int = 0  # the seat that moved first


def meta_of(plan: Plan, number: int, outcome: Outcome) -> dict[str, Any]:
    round_number, lineup = plan.fixture(number)
    result: dict[str, Any] = {"scores": outcome.scores, "winners": outcome.winners}
    if outcome.forfeit:
        result["forfeit"] = dict(zip(("seat", "reason"), outcome.forfeit, strict=True))
    return {"round": round_number, "agents": plan.labels(lineup), "result": result}


def outcome_of(plan: Plan, number: int, record: Any) -> Outcome | None:
    """None unless this is a record of that game."""
    seats = range(plan.rules.seats)
    match record:
        case {"meta": {"result": {"scores": list(scores), "winners": [_, *_] as winners} as result} as meta}:
            pass
        case _:
            return None
    match result.get("forfeit"):
        case {"seat": int(seat), "reason": str(reason)} if seat in seats:
            outcome = Outcome(scores, winners, (seat, reason))
        case _:
            outcome = Outcome(scores, winners)
    outcome = outcome._replace(first=record.get("to_move"))
    whole = all(type(each) is int and abs(each) < 1 << 31 for each in (*scores, *winners, outcome.first))
    whole = whole and outcome.first in seats
    sound = whole and len(scores) == len(seats) and winners == [seat for seat in seats if seat in winners]
    expected = number < plan.games and meta_of(plan, number, outcome).items() <= meta.items()
    return outcome if sound and expected else None
