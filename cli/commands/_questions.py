"""Puts one question to a position, or to each line of a file, and prints the answers as asked."""

import functools
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import click

from cli.commands._options import file_arguments, json_option
from cli.files import lines_in, naming, read_state, state_from
from cli.status import INTERRUPTED
from cli.terminal import catching_interrupt, print_csv_row, print_json, status_line
from hexcore import State
from hexcore.common import InputError, printable


class Answer(NamedTuple):
    fields: dict[str, Any]  # for JSON
    rows: list[dict[str, Any]]  # for CSV
    print_text: Callable[[], None]


Question = Callable[[State, Callable[[str], None], threading.Event], Answer]
"""It is given a position, a function that shows progress, and an event that Ctrl-C sets."""
Visitor = Callable[[int, State, Callable[[str], None], threading.Event], None]
"""The same, after the number of the position's line. It prints nothing."""


@dataclass
class Tour:
    """How a visit to the positions of a file went."""

    lines: int = 0
    problems: dict[int, str] = field(default_factory=dict)  # by line
    was_interrupted: bool = False

    def status(self) -> int:
        return INTERRUPTED if self.was_interrupted else _status(len(self.problems), self.lines)


def _status(refused: int, lines: int) -> int:
    if refused:
        raise click.ClickException(f"{refused} of {lines} lines had no answer; each has its reason")
    return 0


@dataclass(frozen=True)
class Asker:
    file: str
    ply: int | None
    line: int | None
    every_line: bool
    as_json: bool
    as_csv: bool

    @property
    def as_text(self) -> bool:
        return not (self.as_json or self.as_csv)

    def ask(self, question: Question, columns: Sequence[str]) -> int:
        """Returns the exit status."""
        headers = ["line", "comment", *columns, "problem"]
        with naming(self.file):
            if self.every_line:
                return self._ask_of_each(question, headers)
            state = read_state(self.file, self.ply, self.line)
            return self._ask_of(state, self.line or 1, question, headers)

    def visit(self, visitor: Visitor) -> Tour:
        """For one answer about all the positions. A bad line is named on standard error, and passed over."""
        tour = Tour()
        try:
            with naming(self.file):
                if self.every_line:
                    self._visit_each(visitor, tour)
                else:
                    tour.lines = self.line or 1
                    self._visit(visitor, tour.lines, read_state(self.file, self.ply, self.line))
        except KeyboardInterrupt:
            tour.was_interrupted = True
        return tour

    def _visit_each(self, visitor: Visitor, tour: Tour) -> None:
        for number, line in enumerate(lines_in(self.file), 1):
            tour.lines = number
            try:
                self._visit(visitor, number, state_from(line, self.ply, f"line {number}"))
            except (InputError, click.UsageError) as error:
                tour.problems[number] = printable(str(error))
                click.echo(f"Line {number} has no answer: {tour.problems[number]}", err=True)

    def _visit(self, visitor: Visitor, number: int, state: State) -> None:
        place = f"Line {number}: " * self.every_line
        with catching_interrupt() as interrupted, status_line() as show:
            visitor(number, state, lambda words: show(place + words), interrupted)
        if interrupted.is_set():
            raise KeyboardInterrupt

    def _ask_of_each(self, question: Question, headers: list[str]) -> int:
        number = refused = 0
        for number, line in enumerate(lines_in(self.file), 1):
            if number == 1 and self.as_csv:
                print_csv_row(headers)
            if self.as_text:
                click.echo("\n" * (number > 1) + f"Line {number}")
            try:
                state = state_from(line, self.ply, f"line {number}")
                if self._ask_of(state, number, question, headers) == INTERRUPTED:
                    return INTERRUPTED
            except (InputError, click.UsageError) as error:
                refused += 1
                self._print_problem(number, printable(str(error)), headers)
        return _status(refused, number)

    def _ask_of(self, state: State, number: int, question: Question, headers: list[str]) -> int:
        place = f"Line {number}: " * self.every_line
        with catching_interrupt() as interrupted:
            with status_line() as show:
                show(f"{place}Thinking")
                answer = question(state, lambda words: show(place + words), interrupted)
            if self.as_json:
                print_json(answer.fields)
            elif self.as_text:
                answer.print_text()
            else:
                if not self.every_line:
                    print_csv_row(headers)
                for row in answer.rows or [{}]:
                    cells = row | {"line": number, "comment": state.comment}
                    print_csv_row([cells.get(name) for name in headers])
        return INTERRUPTED if interrupted.is_set() else 0

    def _print_problem(self, number: int, problem: str, headers: list[str]) -> None:
        if self.as_json:
            print_json({"line": number, "error": problem})
        elif self.as_csv:
            print_csv_row([{"line": number, "problem": problem}.get(name) for name in headers])
        else:
            click.echo(f"No answer: {problem}")


def asker_arguments(command: Callable[..., Any]) -> Callable[..., Any]:
    """Gives a command FILE, with the options that pick from it and shape the output, as one `asker`."""

    @file_arguments
    @click.option("--all", "every_line", is_flag=True, help="Use every line of a JSON Lines file, in turn.")
    @json_option
    @click.option("--csv", "as_csv", is_flag=True, help="Print a table for a spreadsheet.")
    @functools.wraps(command)
    def with_asker(
        file: str,
        ply: int | None,
        line: int | None,
        every_line: bool,
        as_json: bool,
        as_csv: bool,
        **others: Any,
    ) -> Any:
        if as_json and as_csv:
            raise click.UsageError("--json and --csv both want standard output; give one of them")
        if every_line and line is not None:
            raise click.UsageError("--all takes every line, and --game only one; give one of them")
        return command(asker=Asker(file, ply, line, every_line, as_json, as_csv), **others)

    return with_asker
