"""Answers a person's questions in a game, from that person's view alone."""

from collections.abc import Callable
from dataclasses import dataclass, field

import click

from cli.terminal._output import catching_interrupt, status_line
from cli.terminal.analysis import caution_for, print_reasons, print_rows, prospects_of
from cli.terminal.review import print_review, review_with_progress
from hexcore import Move, State
from search import Analysis, Searcher
from search.coach import Effort, explained, hand_notes, reasons_for, turns_of

_ROWS = 3


@dataclass
class Adviser:
    searcher: Searcher
    seconds: float
    _last: tuple[State, Analysis] | None = field(
        default=None, init=False
    )  # so that `why` is of the hint given

    def hint(self, view: State, draw: Callable[[Move], None]) -> None:
        found = self._analysis(view)
        best = found.moves[0]
        draw(best.move)
        hint = f"Hint: {best.move}, with {prospects_of(best, view.position.rules)}. Type why for the reasons."
        click.echo("\n".join([hint, *caution_for(found)]))

    def why(self, view: State, seat: int) -> None:
        """Of the last move, as far as the table shows, and of the best one now."""
        for ply, before, move, _ in turns_of(view)[-1:]:
            if before.to_move != seat and (reasons := reasons_for(before.position, move, ())):
                print_reasons(f"Seat {before.to_move} played {move}, at ply {ply}", reasons)
        click.echo()
        self._explain(self._analysis(view), view)

    def evaluate(self, view: State, move: Move) -> None:
        with status_line() as show:
            show("Thinking")
            found = self.searcher.analyze(view, self.seconds, top=1, moves=[move])
        self._explain(found, view)

    def review(self, state: State) -> None:
        """Ctrl-C ends the review, and not the game."""
        seats = range(state.players)
        with catching_interrupt() as interrupted, status_line() as show:
            judged, total = review_with_progress(state, self.searcher, Effort(until=interrupted), seats, show)
        print_review(judged, total, seats)

    def _analysis(self, view: State) -> Analysis:
        if not self._last or (self._last[0], self._last[0].history) != (view, view.history):
            with status_line() as show:
                show("Thinking")
                self._last = view, self.searcher.analyze(view, self.seconds, top=_ROWS)
        return self._last[1]

    def _explain(self, found: Analysis, view: State) -> None:
        print_rows(explained(found, view, self.searcher, Effort(self.seconds)).moves, view.position.rules)
        click.echo("\n".join(["", *hand_notes(view, found.hands), *caution_for(found)]))
