"""A user's file as a session, with what its `meta` says of the players."""

import io
import itertools
from contextlib import suppress
from typing import Any

import hexcore
from cli.web._match import Match
from cli.web._requests import Fields, Refusal
from cli.web._seating import seating_in
from cli.web._session import Session
from hexcore import State
from hexcore.common import InputError, listed
from hexcore.formats import lines_of, read_object
from hexcore.state import record_of

LONGEST_NAME = 80

_MOST_LISTED = 2000
_MOST_NAMED = 5
_LINES_TO_TELL = 5  # with no game on any of so many, it is another kind of file
_MOST_DEALS = 1000


def session_from(text: str | bytes) -> Session:
    """Raises PositionError. `meta` is free-form, so nothing in it is an error."""
    record = hexcore.loads(text)
    session = _match_from(record) or Session(record)
    session.names = names_in(record.meta, record.players) or session.names
    return session


def forfeit_in(meta: object, seats: int) -> dict[str, Any] | None:
    match meta:
        case {"result": {"forfeit": {"seat": int(seat), "reason": str(reason)}}} if 0 <= seat < seats:
            return {"seat": seat, "reason": reason}
    return None


def games_in(data: bytes) -> dict[str, list[Any]]:
    """The `games` of a JSON Lines file, to choose from, and `notes` on the rest. Any other file has none."""
    games, damaged, lines = [], [], enumerate(lines_of(io.BytesIO(data)), 1)
    for number, line in itertools.islice(lines, _MOST_LISTED):
        if game := _game_on(line):
            games.append({"line": number, **game})
        else:
            damaged.append(number)
        if not games and number == _LINES_TO_TELL:
            break
    notes = []
    if games and damaged:
        named = listed(
            [*damaged[:_MOST_NAMED], *[f"{len(damaged) - _MOST_NAMED:,} more"] * (len(damaged) > _MOST_NAMED)]
        )
        notes.append(f"Left out, as damaged or no game: line{'s' * (len(damaged) > 1)} {named}.")
    if games and (more := sum(1 for _ in lines)):
        notes.append(
            f"Only the first {_MOST_LISTED:,} of {_MOST_LISTED + more:,} are listed. "
            "For a later one, type its number under Open."
        )
    return {"games": games, "notes": notes}


def _game_on(line: str | bytes) -> dict[str, Any] | None:
    with suppress(InputError):
        match read_object(line):
            case {"game": str(game), "hands": list(hands)} as fields:
                return {"game": game, **_summary(fields, len(hands))}
    return None


def _summary(fields: dict[str, Any], seats: int) -> dict[str, Any]:
    meta, moves = fields.get("meta"), fields.get("moves")
    summary = {
        "names": names_in(meta, seats) or [None] * seats,
        "moves": len(moves) if isinstance(moves, list) else 0,
        "forfeit": forfeit_in(meta, seats),
    }
    match meta:
        case {"result": {"winners": list(winners)}}:
            return summary | {"winners": [seat for seat in range(seats) if seat in winners]}
    return summary | {"winners": None}


def names_in(meta: object, seats: int) -> list[str | None] | None:
    match meta:
        case {"names": list(names)} | {"agents": list(names)} if len(names) == seats:
            return [name if isinstance(name, str) else None for name in names]
    return None


def _match_from(record: State) -> Match | None:
    saved = (record.meta or {}).get("match")
    if not (isinstance(saved, dict) and {"seat", "strength"} <= saved.keys()):
        return None
    try:
        seating = seating_in(Fields(saved), record.players)
    except Refusal:
        return None
    people = seating.people
    seen = record_of(record, people)
    seen.comment, seen.meta = (
        record.comment,
        {name: each for name, each in (record.meta or {}).items() if name != "match"} or None,
    )
    known = record.copy()
    match saved:
        case {"hands": list(hands)} if record.is_over():
            for other, hand in enumerate(hands[: record.players]):
                with suppress(InputError, TypeError):
                    known = known.copy().reveal(other, hand) if isinstance(known.hands[other], int) else known
    deals = (known.sample() for _ in range(_MOST_DEALS))  # one that blocks the mover would show
    truth = next((deal for deal in deals if record_of(deal, people) == seen), None)
    is_playable = truth and all(isinstance(record.at(0).hands[seat], list) for seat in people)
    return Match(truth, seating, seen) if truth and is_playable else None
