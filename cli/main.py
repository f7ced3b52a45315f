"""The command group, and the one place where errors become a line and an exit status."""

import io
import os
import sys
from importlib import import_module

import click

from cli.status import BAD_INPUT, INTERRUPTED, NOT_FINISHED
from hexcore.common import InputError, MissingExtraError, printable, quoted, suggestion

_COMMANDS_BY_USER = {
    "For players": ("analyze", "solve", "play", "review", "serve", "new", "moves", "apply", "show"),
    "For engine authors": ("tournament", "engine", "bench"),
    "For game designers": ("study", "puzzle"),
    "For researchers": ("selfplay", "train"),
}
_COMMANDS = [name for names in _COMMANDS_BY_USER.values() for name in names]


class _LazyGroup(click.Group):
    """Imports `cli.commands.NAME.NAME` only when it is asked for, which keeps start-up short."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"cli.commands.{cmd_name}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, _COMMANDS))
        for user, names in _COMMANDS_BY_USER.items():
            commands = filter(None, (self.get_command(ctx, name) for name in names))
            helps = [command.get_short_help_str(formatter.width - width - 6) for command in commands]
            with formatter.section(user):
                formatter.write_dl(
                    [(name.ljust(width), text) for name, text in zip(names, helps, strict=True)]
                )

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in _COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            ctx.fail(f"{quoted(args[0])} is not a command; {suggestion(args[0], _COMMANDS)}")
        return super().resolve_command(ctx, args)


def _show_version(ctx: click.Context, param: click.Parameter, is_asked: bool) -> None:
    if is_asked and not ctx.resilient_parsing:
        from search.builds import version_and_build

        click.echo(f"hexsolve {version_and_build()}")
        ctx.exit()


@click.group(
    cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version and the build's digest, and exit.",
)
def hexsolve() -> None:
    """A search engine for Hextiles, Hexomino and Heptalion."""


def run() -> None:
    if sys.stdout is None:
        sys.exit(_refuse("standard output is closed; redirect it to a file instead"))
    if isinstance(sys.stdout, io.TextIOWrapper):  # a user's text may not fit the locale
        sys.stdout.reconfigure(errors="backslashreplace")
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
        _drop_unwritable_output()
        return NOT_FINISHED
    except OSError as error:
        _drop_unwritable_output()
        return _refuse(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except MemoryError:
        return _refuse("there is not enough memory; lower --memory")
    return status if isinstance(status, int) else 0


def _drop_unwritable_output() -> None:
    """Or Python complains of it as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _refuse(message: str) -> int:
    click.echo("hexsolve: " + printable(" ".join(message.split())), err=True)
    return BAD_INPUT
