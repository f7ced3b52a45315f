"""Drawings, fitted to the terminal that shows them."""

import shutil
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import click

from hexcore import State

if TYPE_CHECKING:
    from hexcore.pictures import Screen


class Display(NamedTuple):
    colour: bool
    ascii_only: bool

    def draw(
        self, state: State, move: str | None = None, *, recent: Sequence[str] = (), you: int | None = None
    ) -> None:
        from hexcore.pictures import sheet_text

        sheet = sheet_text(
            state.position, move, self._screen(), comment=state.comment, recent=recent, you=you
        )
        click.echo(sheet, color=self.colour)

    def draw_table(self, state: State, move: str | None) -> None:
        """With no heading and no hands."""
        from hexcore.pictures import table_text

        click.echo(table_text(state.position, move, self._screen()), color=self.colour)

    def _screen(self) -> "Screen":
        from hexcore.pictures import Screen

        columns, lines = shutil.get_terminal_size() if sys.stdout.isatty() else (None, None)
        return Screen(self.colour, self.ascii_only, columns, lines)
