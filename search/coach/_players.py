"""Who played, as a record's `meta` says. That is free-form, so nothing in it is an error."""

from hexcore import State


def names_of(state: State) -> list[str]:
    """By seat: a tournament's agent, or the name given in the browser, or else `seat N`."""
    given = ((state.meta or {}).get(field) for field in ("agents", "names"))
    lists = [names for names in given if isinstance(names, list) and len(names) == state.players]
    return [
        next(
            (name for names in lists if isinstance(name := names[seat], str) and name.strip()), f"seat {seat}"
        )
        for seat in range(state.players)
    ]


def people_in(state: State) -> list[int]:
    """The seats that people had against the engine. Where the record does not say, all."""
    for field in ("play", "match"):
        match (state.meta or {}).get(field):
            case {"seats": list(seats)}:
                pass
            case {"seat": seat}:
                seats = [seat]
            case _:
                continue
        if people := [seat for seat in range(state.players) if seat in seats]:
            return people
    return list(range(state.players))
