"""How to play, in the terminal."""

import textwrap

import click

from cli.terminal._display import Display
from hexcore.model import Rules
from hexcore.teaching import how_to_play

_WIDTH = 78


def print_lessons(rules: Rules, display: Display) -> None:
    click.echo(f"\nHow to play {rules.title}")
    for heading, text, example in how_to_play(rules):
        click.echo(
            f"\n{click.style(heading, bold=True)}\n{textwrap.fill(text, _WIDTH)}", color=display.colour
        )
        if example:
            click.echo()
            display.draw_table(example.state, example.move)
            click.echo(textwrap.fill(example.caption, _WIDTH))
    click.echo("\nType show to see the table again.")
