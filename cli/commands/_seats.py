import click

from hexcore import State


def checked_seat(seat: int, state: State) -> int:
    if not 0 <= seat < state.players:
        raise click.UsageError(f"--seat: this game has seats 0 to {state.players - 1}; pick one of those")
    return seat
