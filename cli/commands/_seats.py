from typing import Any

import click

from hexcore import State
from hexcore.common import read_integer


def checked_seat(seat: int, state: State) -> int:
    if not 0 <= seat < state.players:
        raise click.UsageError(f"--seat: this game has seats 0 to {state.players - 1}; pick one of those")
    return seat


class Seats(click.types.IntParamType):
    """One seat, or several with commas between."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            seats = [read_integer(part) for part in str(value).split(",")]
        except ValueError as error:
            self.fail(f"{error}; for several people, write their seats as in 0,2", param, ctx)
        if len(set(seats)) < len(seats):
            self.fail("a seat is named twice; name each person's once", param, ctx)
        return sorted(seats)
