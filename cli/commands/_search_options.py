"""The options that choose how the engine thinks."""

from typing import Any

import click

from hexcore.common import quoted
from search.settings import read_setting


def _read_settings(ctx: click.Context, param: click.Parameter, pairs: tuple[str, ...]) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for pair in pairs:
        typed_name, equals, typed_value = pair.partition("=")
        if not equals:
            raise click.BadParameter(f"{quoted(pair)} has no value; write NAME=VALUE.")
        try:
            name, value = read_setting(typed_name, typed_value)
        except ValueError as error:
            raise click.BadParameter(str(error)) from None
        if name in settings:
            raise click.BadParameter(f"{name} is given twice.")
        settings[name] = value
    return settings


evaluator_option = click.option(
    "--evaluator",
    metavar="network|linear|FILE",
    help="What judges positions; FILE.py:NAME for your own code.  [default: the best shipped one]",
)
settings_option = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_read_settings,
    help="Change a search setting; docs/search.md lists them.",
)
