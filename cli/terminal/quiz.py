"""Sets a player's mistakes again, one position at a time."""

import io
import sys
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import click

from cli.terminal._display import Display
from cli.terminal._output import status_line
from cli.terminal.analysis import print_reasons
from cli.terminal.review import percent, verdict_words
from cli.typed_moves import read_move
from hexcore import Move, MoveError, State
from hexcore.common import printable, tidy
from search import Searcher
from search.coach import FAULTS, Effort, Judgement, names_of, weigh

_HELP = "Type a move; or moves [TILE] to list them, skip to see the answer, or quit."
_LISTED_MOVES = 40


class Mistake(NamedTuple):
    game: State
    move: Judgement  # explained
    line: int | None  # in a file of many games


class _LeavingError(Exception):
    pass


@dataclass
class Quiz:
    mistakes: Sequence[Mistake]  # worst first
    new_searcher: Callable[[], Searcher]
    limits: Effort
    display: Display
    _marks: list[bool] = field(default_factory=list)  # for each position so far: was a good move found?

    def run(self) -> None:
        """However it is left, it ends with the score."""
        if not self.mistakes:
            click.echo("There is nothing to ask: no move from a listed hand lost 5% or more.")
            return
        if isinstance(sys.stdin, io.TextIOWrapper):  # a stray byte is a slip of typing
            sys.stdin.reconfigure(errors="replace")
        click.echo(_HELP)
        try:
            for mistake in self.mistakes:
                self._marks.append(self._ask(mistake))
        except (_LeavingError, EOFError):
            pass
        finally:
            left = len(self.mistakes) - len(self._marks)
            score = f"You found a good move in {sum(self._marks)} of {len(self._marks)}"
            click.echo(f"\n{score}{f', with {left} not tried' * bool(left)}.")

    def _ask(self, mistake: Mistake) -> bool:
        game, played, line = mistake
        before = game.up_to(played.ply)
        view, name = before.view(played.seat), printable(names_of(game)[played.seat])
        place = f"line {line}, " * (line is not None) + f"ply {played.ply}"
        click.echo(f"\nPosition {len(self._marks) + 1} of {len(self.mistakes)} ({place})\n")
        self.display.draw(view, you=played.seat)
        click.echo(f"\nHere {name} played {played.move} and lost {percent(played.lost)}. What is better?")
        answer = _answer(view)
        if answer is None or answer in (played.move, played.best_move):
            _tell_review(played, answer)  # a second search might contradict the first
            return answer == played.best_move
        with status_line() as show:
            show("Thinking")
            weighed = weigh(before, answer, self.new_searcher(), self.limits)
        _tell(weighed, played)
        return weighed.verdict not in FAULTS


def _answer(view: State) -> Move | None:
    """None to skip."""
    while True:
        if sys.stdin is None:
            raise _LeavingError
        line = "".join(mark if mark.isprintable() else " " for mark in input("Your move: ")).strip()
        word, _, rest = line.partition(" ")
        try:
            match tidy(word):
                case "quit" | "q" | "exit":
                    raise _LeavingError
                case "skip" | "next":
                    return None
                case "moves":
                    _list_moves(view, rest.strip())
                case "" | "help" | "?":
                    click.echo(_HELP)
                case _:
                    return read_move(line, view)
        except MoveError as error:
            click.echo(printable(str(error)))


def _list_moves(view: State, tile: str) -> None:
    moves = [move for move in view.legal_moves() if not tile or sorted(map(str, move.values)) == sorted(tile)]
    shown = moves if tile or not moves[0].values else moves[:_LISTED_MOVES]
    click.echo(textwrap.fill("  ".join(shown), 78, break_on_hyphens=False) or "No move has that tile.")
    if len(shown) < len(moves):
        click.echo(f"and {len(moves) - len(shown)} more; name a tile for all of its own.")


def _tell_review(played: Judgement, answer: Move | None) -> None:
    best = f"{played.best_move} is best, with a chance of {percent(played.best_win)}."
    same = f"That is the move of the game: {verdict_words(played)}. "
    click.echo({played.best_move: "Right: ", played.move: same}.get(answer, "") + best)
    print_reasons(f"Why not {played.move}?", played.why or [])


def _tell(weighed: Judgement, played: Judgement) -> None:
    words = f"{weighed.move}: {verdict_words(weighed)}, with a chance of {percent(weighed.win)}"
    if weighed.best_move != weighed.move:
        words += f". It loses {percent(weighed.lost)} against {weighed.best_move}"
    click.echo(f"{'Not quite' if weighed.verdict in FAULTS else 'Right'}. {words}.")
    print_reasons(weighed.move, weighed.why or [])
    click.echo(f"\nIn the game, {played.move} had {percent(played.win)}, and {played.best_move} was best.")
