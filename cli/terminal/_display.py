"""Drawings, fitted to the terminal that shows them."""

import shutil
import sys
from collections.abc import Sequence
from typing import NamedTuple

import click

from hexcore import State


class Display(NamedTuple):
    colour: bool
    ascii_only: bool

    def draw(
        self, state: State, move: str | None = None, *, recent: Sequence[str] = (), you: int | None = None
    ) -> None:
        from hexcore.pictures import Screen, sheet_text

        columns, lines = shutil.get_terminal_size() if sys.stdout.isatty() else (None, None)
        screen = Screen(self.colour, self.ascii_only, columns, lines)
        sheet = sheet_text(state.position, move, screen, comment=state.comment, recent=recent, you=you)
        click.echo(sheet, color=self.colour)
