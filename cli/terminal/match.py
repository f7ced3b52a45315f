"""A game in the terminal: the engine's turns, and the prompt for the person's."""

import shlex
import textwrap
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches

import click

import hexcore
from cli.terminal._display import Display
from cli.terminal._output import status_line
from cli.terminal.adviser import Adviser
from cli.terminal.saving import SaveFile
from cli.typed_moves import read_move
from hexcore import Move, MoveError, State
from hexcore.common import counted, quoted, tidy
from hexcore.model import parse_values, tile_text
from hexcore.pictures import ending_of
from search import Analysis
from search.coach import turns_of

_HELP = """\
  MOVE          play it, such as {example}; spaces may stand for @ and :
  moves [TILE]  list the legal moves, or one tile's
  hint          show the engine's choice for you
  why           give the reasons for the engine's last move, and for the hint
  eval MOVE     weigh a move of yours against the best, without playing it
  review        go over the game, once it has ended
  undo          take back your last move, and the replies
  show [MOVE]   draw the table again, or with a move tried on it
  save [FILE]   name the file that the game is saved to after every move
  quit          save and leave, as Ctrl-C does"""
_LISTED_MOVES = 40

Thinker = Callable[[State], Analysis]


class _LeavingError(Exception):
    pass


@dataclass
class Match:
    state: State
    seat: int  # the person's
    opponent: Thinker
    adviser: Adviser
    file: SaveFile
    display: Display
    _replies: list[str] = field(default_factory=list)  # the engine's moves since the person's last

    def run(self) -> None:
        """However the game is left, it is saved first."""
        commands = "moves, hint, why, eval, undo, show, save, help, quit"
        click.echo(f"You are seat {self.seat}. Type a move, or: {commands}.")
        try:
            with suppress(_LeavingError):
                while True:
                    if self.state.to_move == self.seat or self.state.is_over():
                        self._ask()
                    else:
                        self._reply()
        except KeyboardInterrupt:
            click.echo()
            raise
        finally:
            self._leave()

    @property
    def _view(self) -> State:
        return self.state.view(self.seat, history=True)

    def _reply(self) -> None:
        with status_line() as show:
            show(f"Seat {self.state.to_move} is thinking")
            move = self.opponent(self.state.view(self.state.to_move, history=True)).moves[0].move
        self._replies.append(move)
        self._play(move)

    def _play(self, move: Move) -> None:
        state, mover = self.state, self.state.to_move
        points, out = state.points(move), state.position.layout.out
        state.play(move)
        if mover == self.seat:
            drawn = state.history[-1].partition("+")[2]
            words = f"You play {move}" + _points(points) + f" and get {drawn}" * bool(drawn)
        else:  # the tile that another seat gives back is not for the person to see
            words = f"Seat {mover} plays {'swap' if move.kind == 'swap' else move}{_points(points)}"
        self._autosave()
        click.echo(words + ".")
        for seat in state.position.layout.out:
            if seat not in out:
                click.echo(
                    f"{'You are' if seat == self.seat else f'Seat {seat} is'} out, with no tile that fits."
                )

    def _ask(self) -> None:
        """Prompts until the position changes."""
        self._show("")
        if self.state.is_over():
            click.echo("\n".join(["", *ending_of(self.state.position)]))
        before, prompt = self.state.position, self._prompt()
        while self.state.position is before:
            try:
                line = input(prompt)
            except EOFError:
                click.echo()
                raise _LeavingError from None
            try:
                self._obey("".join(mark if mark.isprintable() else " " for mark in line).strip())
            except (MoveError, click.ClickException) as error:
                click.echo(str(error))
        self._replies.clear()

    def _prompt(self) -> str:
        moves = self.state.legal_moves()
        if not moves:
            return f"{self._ending()} Type review or undo, or press Enter to leave: "
        return f"Your move (Enter plays {moves[0]}): " if len(moves) == 1 else "Your move: "

    def _ending(self) -> str:
        result = self.state.result()
        if result is None or self.seat not in result.winners:
            return "You lose."
        return "You win!" if len(result.winners) == 1 else "You share first place."

    def _obey(self, line: str) -> None:
        commands = {
            "moves": self._moves,
            "hint": self._hint,
            "why": self._why,
            "eval": self._eval,
            "review": self._review,
            "undo": self._undo,
            "show": self._show,
            "save": self._save,
            "help": self._help,
            "quit": self._quit,
        }
        first, _, rest = line.partition(" ")
        word, moves = tidy(first), self.state.legal_moves()
        word = {"?": "help", "q": "quit", "exit": "quit", "u": "undo"}.get(word, word)
        if word in commands:
            commands[word](rest.strip())
        elif not line and not moves:
            raise _LeavingError
        elif not line and len(moves) == 1:
            self._play(moves[0])
        elif line.isdecimal() and len(line) in (2, 3):
            self._moves(line)
        elif word.isalpha() and (near := get_close_matches(word[:20], commands, n=1, cutoff=0.7)):
            raise MoveError(f"{quoted(first)} is not a command; did you mean '{near[0]}'?")
        elif line:
            self._play(read_move(line, self._view))

    def _moves(self, tile: str) -> None:
        moves = self._moves_left()
        if tile:
            values = tuple(sorted(parse_values(tile, self.state.position.rules.symbols)))
            hand = self.state.hands[self.seat]
            if isinstance(hand, list) and tile_text(values) not in hand:
                raise MoveError(f"{tile_text(values)} is not in your hand")
            moves = [move for move in moves if tuple(sorted(move.values)) == values]
            if not moves:
                raise MoveError(f"{tile_text(values)} fits nowhere")
        scored = sorted(((self.state.points(move), move) for move in moves), key=lambda pair: -pair[0])
        shown = scored if tile or not moves[0].values else scored[:_LISTED_MOVES]
        words = "  ".join(f"{move}({points:+})" if points else move for points, move in shown)
        click.echo(textwrap.fill(words, 78, break_on_hyphens=False))
        if len(shown) < len(scored):
            example = tile_text(tuple(sorted(shown[0][1].values)))
            click.echo(
                f"and {len(scored) - len(shown)} more; name a tile for all of its own: moves {example}"
            )

    def _hint(self, _: str) -> None:
        self._moves_left()
        self.adviser.hint(self._view, lambda move: self.display.draw(self._view, move, you=self.seat))

    def _why(self, typed: str) -> None:
        if typed:
            self._eval(typed)
        else:
            self._moves_left()
            self.adviser.why(self._view, self.seat)

    def _eval(self, typed: str) -> None:
        moves = self._moves_left()
        if not typed:
            raise MoveError(f"eval needs a move, as in: eval {moves[0]}")
        self.adviser.evaluate(self._view, read_move(typed, self._view))

    def _review(self, _: str) -> None:
        if not self.state.is_over():
            raise MoveError("a review would show the engine's tiles, so it waits for the end of the game")
        self.adviser.review(self.state)

    def _undo(self, _: str) -> None:
        own = turns_of(self.state, self.seat)
        chosen = [turn for turn in own if len(turn.before.legal_moves()) > 1] or own
        if not chosen or chosen[-1].before.unknowns():
            raise MoveError("you have no move to take back")
        self.state = self.state.up_to(chosen[-1].ply)
        self._autosave()
        click.echo(f"You take back {chosen[-1].move}.")

    def _show(self, typed: str) -> None:
        view = self.state if self.state.is_over() else self._view
        move = read_move(typed, view) if typed else None
        click.echo()
        self.display.draw(view, move, recent=self._replies, you=self.seat)

    def _save(self, name: str) -> None:
        name = name.strip("'\"")
        click.echo(f"Saved to {self.file.save_as(name, self.state) if name else self.file.save(self.state)}.")

    def _help(self, _: str) -> None:
        click.echo(_HELP.format(example=next(iter(self.state.legal_moves()), "35@0,0:1,0")))

    def _quit(self, _: str) -> None:
        raise _LeavingError

    def _moves_left(self) -> list[Move]:
        if moves := self.state.legal_moves():
            return moves
        raise MoveError("the game is over")

    def _autosave(self) -> None:
        try:
            self.file.save(self.state)
        except (click.ClickException, OSError) as error:
            click.echo(f"The game is not saved: {error}. Type save and another file's name.")

    def _leave(self) -> None:
        try:
            name = shlex.quote(str(self.file.save(self.state)))
        except (click.ClickException, OSError):
            click.echo("The game cannot be saved, so here is its record:")
            click.echo(hexcore.dumps(self.state, record=True))
            raise
        if self.state.is_over():
            click.echo(f"Saved. To go over the game: hexsolve review {name}")
        else:
            click.echo(f"Saved. To go on: hexsolve play --resume {name}")


def _points(points: int) -> str:
    if not points:
        return ""
    return f" for {counted(points, 'point')}" if points > 0 else f" at a cost of {counted(-points, 'point')}"
