"""A game in the terminal: the engine's turns, and the prompt for each person's."""

import shlex
import sys
import textwrap
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import takewhile

import click

import hexcore
from cli.terminal._display import Display
from cli.terminal._output import status_line
from cli.terminal.adviser import Adviser
from cli.terminal.lessons import print_lessons
from cli.terminal.saving import SaveFile
from cli.terminal.sitting import Sitting
from cli.typed_moves import read_move, read_weighed_move
from hexcore import Move, MoveError, State
from hexcore.common import counted, listed, quoted, tidy
from hexcore.model import parse_values, tile_text
from hexcore.pictures import ending_of
from hexcore.teaching import move_in_words

_HELP = """\
  MOVE          play it, such as {example}; spaces may stand for @ and :
  rules         explain how to play
  moves [TILE]  list the legal moves, or one tile's
  hint          show the engine's choice for you
  why           give the reasons for the engine's last move, and for the hint
  eval MOVE     weigh a move of yours against the best, without playing it
  review        go over the game, once it has ended
  undo          take back a person's last move and the replies; unseen tiles are dealt afresh
  show [MOVE]   draw the table again, or with a move tried on it
  save [FILE]   name the file that the game is saved to after every move
  quit          save and leave, as Ctrl-C does"""
_LISTED_MOVES = 40
_CLEAR = "\x1b[H\x1b[2J\x1b[3J"  # the screen, and what has scrolled off it
_SHORT_FORMS = {"?": "help", "q": "quit", "exit": "quit", "u": "undo"}

Thinker = Callable[[State], Move]


class _LeavingError(Exception):
    pass


@dataclass
class Match:
    sitting: Sitting
    opponent: Thinker
    adviser: Adviser
    file: SaveFile
    display: Display
    _reader: int | None = None  # the person who has the screen, unless it is being passed on
    _moves_made: list[tuple[int, Move]] = field(default_factory=list)  # each with its seat

    def run(self) -> None:
        """However the game is left, it is saved first."""
        people, commands = self.sitting.people, "rules, moves, hint, why, eval, undo, show, save, help, quit"
        seated = f"You are seat {people[0]}" if len(people) == 1 else f"People have seats {listed(people)}"
        click.echo(f"{seated}. Type a move, or: {commands}.")
        try:
            with suppress(_LeavingError):
                while True:
                    self._take_turn()
        except KeyboardInterrupt:
            click.echo()
            raise
        finally:
            self._leave()

    @property
    def state(self) -> State:
        return self.sitting.record

    @property
    def seat(self) -> int:
        """That of the person who is asked."""
        return self.state.to_move if self.state.to_move in self.sitting.people else self.sitting.people[0]

    @property
    def _view(self) -> State:
        return self.sitting.view(self.seat)

    def _is_you(self, seat: int) -> bool:
        return list(self.sitting.people) == [seat]

    def _take_turn(self) -> None:
        if self.state.to_move not in self.sitting.people and not self.state.is_over():
            with status_line() as show:
                show(f"Seat {self.state.to_move} is thinking")
                move = self.opponent(self.sitting.view(self.state.to_move))
            self._play(move)
        elif self.sitting.has_secrets and self._reader != self.seat:
            self._hand_over()
        else:
            self._ask()

    def _hand_over(self) -> None:
        """Anything but a plain Enter leaves the hand covered."""
        line = _read(f"Seat {self.seat}, press Enter once nobody else can see the screen: ")
        word = tidy(line.partition(" ")[0])
        if not line:
            self._reader = self.seat
        elif _SHORT_FORMS.get(word, word) in ("undo", "rules", "save", "quit"):
            self._obey_or_explain(line)
        else:
            click.echo("Press Enter alone to see the hand, or type undo, rules, save or quit.")

    def _cover(self) -> None:
        """Takes a hand off the screen once its turn is over."""
        if self.sitting.has_secrets and self._reader not in (None, self.state.to_move):
            self._reader = None
            click.echo(_CLEAR if sys.stdout.isatty() else "\n", nl=False)

    def _play(self, move: Move) -> None:
        before, mover = self.state, self.state.to_move
        self.sitting.play(move)
        self._moves_made.append((mover, move))
        self._cover()
        self._autosave()
        if self._is_you(mover):
            drawn = self.state.history[-1].partition("+")[2]
            click.echo(f"You play {move}{_points(before.points(move))}{f' and get {drawn}' * bool(drawn)}.")
        else:  # the tile that a seat gives back is not for the others to see
            named = "swap" if move.kind == "swap" else move
            click.echo(f"Seat {mover} plays {named}: it {move_in_words(before.position, move)}.")
        for seat in self.state.position.layout.out:
            if seat not in before.position.layout.out:
                who = "You are" if self._is_you(seat) else f"Seat {seat} is"
                click.echo(f"{who} out, with no tile that fits.")

    def _ask(self) -> None:
        """Prompts until the position changes."""
        self._show("")
        if self.state.is_over():
            click.echo("\n".join(["", *ending_of(self.state.position)]))
        before, prompt = self.state, self._prompt()
        while self.state is before:
            self._obey_or_explain(_read(prompt))

    def _prompt(self) -> str:
        moves = self.state.legal_moves()
        if not moves:
            return f"{self._ending()} Type review or undo, or press Enter to leave: "
        whose = "Your move" if self._is_you(self.seat) else f"Seat {self.seat}, your move"
        return f"{whose} (Enter plays {moves[0]}): " if len(moves) == 1 else f"{whose}: "

    def _ending(self) -> str:
        winners = result.winners if (result := self.state.result()) else []
        if not self._is_you(self.seat):
            return f"Seat {winners[0]} wins!" if len(winners) == 1 else f"Seats {listed(winners)} tie."
        if self.seat not in winners:
            return "You lose."
        return "You win!" if len(winners) == 1 else "You share first place."

    def _obey_or_explain(self, line: str) -> None:
        try:
            self._obey(line)
        except (MoveError, click.ClickException) as error:
            click.echo(str(error))

    def _obey(self, line: str) -> None:
        commands = {
            "rules": self._rules,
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
        word = _SHORT_FORMS.get(word, word)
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
        self.adviser.evaluate(self._view, read_weighed_move(typed, self._view))

    def _review(self, _: str) -> None:
        if not self.state.is_over():
            raise MoveError("a review would show the engine's tiles, so it waits for the end of the game")
        self.adviser.review(self.state)

    def _undo(self, _: str) -> None:
        seat, move = self.sitting.take_back()
        self._moves_made.clear()
        self._cover()
        self._autosave()
        named = "swap" if move.kind == "swap" and self.sitting.has_secrets else move
        click.echo(f"You take back {move}." if self._is_you(seat) else f"Seat {seat} takes back {named}.")
        if self.state.unknowns():
            click.echo("The unseen tiles are dealt afresh.")

    def _show(self, typed: str) -> None:
        view = self.state if self.state.is_over() else self._view
        move = read_weighed_move(typed, view) if typed else None
        since = takewhile(lambda made: made[0] != self.seat, reversed(self._moves_made))
        you = self.seat if self._is_you(self.seat) or not self.state.is_over() else None
        click.echo()
        self.display.draw(view, move, recent=[made for _, made in since][::-1], you=you)

    def _rules(self, _: str) -> None:
        print_lessons(self.state.position.rules, self.display)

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


def _read(prompt: str) -> str:
    try:
        return "".join(mark if mark.isprintable() else " " for mark in input(prompt)).strip()
    except EOFError:
        click.echo()
        raise _LeavingError from None


def _points(points: int) -> str:
    if not points:
        return ""
    return f" for {counted(points, 'point')}" if points > 0 else f" at a cost of {counted(-points, 'point')}"
