"""The command group, and the one place where errors become a line and an exit status."""

import os
import sys
from importlib import import_module

import click

from cli.status import BAD_INPUT, INTERRUPTED, NOT_FINISHED
from hexcore.common import InputError, MissingExtraError, printable, quoted, suggestion

_COMMANDS = (
    "analyze",
    "solve",
    "new",
    "moves",
    "apply",
    "show",
    "play",
    "review",
    "serve",
    "tournament",
    "study",
    "train",
    "engine",
    "puzzle",
    "bench",
)


class _LazyGroup(click.Group):
    """Imports `cli.commands.NAME.NAME` only when it is asked for, which keeps start-up short."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"cli.commands.{cmd_name}"), cmd_name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in _COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            ctx.fail(f"{quoted(args[0])} is not a command; {suggestion(args[0], _COMMANDS)}")
        return super().resolve_command(ctx, args)


@click.group(
    cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="hexsolve", prog_name="hexsolve", message="%(prog)s %(version)s")
def hexsolve() -> None:
    """A search engine for Hextiles, Hexomino and Heptalion."""


def run() -> None:
    if sys.stdout is None:
        sys.exit(_refuse("standard output is closed; redirect it to a file instead"))
    sys.exit(main(sys.argv[1:]))


def main(arguments: list[str]) -> int:
    try:
        status = hexsolve.main(arguments, prog_name="hexsolve", standalone_mode=False)
        sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0
    except click.ClickException as error:
        return _refuse(error.format_message())
    except (InputError, MissingExtraError) as error:
        return _refuse(str(error))
    except (click.Abort, KeyboardInterrupt):
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
        return NOT_FINISHED
    except OSError as error:
        return _refuse(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except MemoryError:
        return _refuse("there is not enough memory; lower --memory")
    return status if isinstance(status, int) else 0


def _refuse(message: str) -> int:
    click.echo("hexsolve: " + printable(" ".join(message.split())), err=True)
    return BAD_INPUT
