"""Where the time of an MCTS simulation goes: python -m benchmarks.shares GAME...

It samples searches of self-played positions with Linux's perf, and adds up the samples by module.
"""

import subprocess
import sys
import tempfile
from collections import Counter

import click

_SEARCHES = """
import sys, hexcore, search
searcher = search.Searcher("mcts", seed=1, evaluator="network")
for seed in range(4):
    state = hexcore.new_game(sys.argv[1], seed=seed)
    while not state.is_over():
        state.play(searcher.analyze(state, nodes=5000).best_move)
"""
_PARTS = {
    "features": ("features", "offers"),
    "network": ("network",),
    "tree": ("tree", "budget"),
    "rules": ("rules", "game"),
}


@click.command(help=__doc__)
@click.argument("games", nargs=-1, required=True)
def main(games: tuple[str, ...]) -> None:
    click.echo(f"| Game | {' | '.join(_PARTS)} |")
    for game in games:
        with tempfile.TemporaryDirectory() as folder:
            data = f"{folder}/perf.data"
            subprocess.run(
                ["perf", "record", "-q", "-o", data, sys.executable, "-c", _SEARCHES, game], check=True
            )
            samples = subprocess.check_output(["perf", "script", "-i", data, "-F", "ip,dso"], text=True)
        modules = Counter(line.rpartition("/")[2].partition(".")[0] for line in samples.splitlines())
        counts = [sum(modules[name] for name in names) for names in _PARTS.values()]
        click.echo(f"| {game} | {' | '.join(f'{count / sum(counts):.0%}' for count in counts)} |")


if __name__ == "__main__":
    main()
