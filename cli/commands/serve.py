from pathlib import Path

import click

from cli.commands._numbers import Seconds, Whole
from cli.commands._options import memory_option
from hexcore.common import require


@click.command()
@click.option("--port", type=Whole(0, 65535), default=8000, show_default=True, help="0 takes any free one.")
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on. Whoever can reach it can use the board.",
)
@click.option(
    "--max-time", type=Seconds(), default=30.0, show_default=True, help="The longest that one search runs."
)
@click.option("--threads", type=Whole(1, 256), help="Search threads.  [default: all cores but one]")
@memory_option
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Keep the games here.  [default: your data folder]",
)
@click.option("--open", "browse", is_flag=True, help="Open the page in a browser.")
def serve(
    port: int, host: str, max_time: float, threads: int | None, memory: float, data: Path | None, browse: bool
) -> None:
    """Play and analyse on a board in the browser."""
    for module in ("platformdirs", "starlette", "uvicorn"):
        require(module, "web")
    from cli.web import BoardServer, Searches

    server = BoardServer(host, port, Searches(max_time, threads, memory), data)
    click.echo(f"The board is at {server.url} (Ctrl-C stops it)")
    if not server.is_private:
        click.echo("hexsolve: other machines can reach this address, and there is no password", err=True)
    if browse:
        click.launch(server.url)
    server.run()
