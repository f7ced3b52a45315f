import click

from hexcore import State
from hexcore.common import read_integer


def checked_seat(seat: int, state: State) -> int:
    if not 0 <= seat < state.players:
        raise click.UsageError(f"--seat: this game has seats 0 to {state.players - 1}; pick one of those")
    return seat


def read_seats(context: click.Context, parameter: click.Parameter, typed: str | None) -> list[int] | None:
    if typed is None:
        return None
    try:
        seats = [read_integer(part) for part in typed.split(",")]
    except ValueError as error:
        raise click.BadParameter(f"{error}; for several people, write their seats as in 0,2") from None
    if len(set(seats)) < len(seats):
        raise click.BadParameter("a seat is named twice; name each person's once")
    return sorted(seats)
