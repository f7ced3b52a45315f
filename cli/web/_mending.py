"""Carrying a record's later moves over to a line that was changed before them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexcore import Move, MoveError, State, UnknownTilesError
from hexcore.common import UnknownDrawError
from hexcore.inference import Step
from hexcore.model import Position
from hexcore.state import steps_of


class Question(Exception):
    """A hand that was a count is now listed, so a tile that its seat drew or gave back needs a name."""

    def __init__(self, line: State, deed: str, tiles: list[str]) -> None:
        super().__init__(f"the record does not say which tile it had to {deed}")
        self.number, self.seat, self.deed, self.tiles = len(line.history) + 1, line.to_move, deed, tiles


class Carried(NamedTuple):
    changes: list[str]  # to the draws of the moves that were kept
    fault: str | None  # of the first move that could not be


def carry_over(old: State, ply: int, line: State, answers: Sequence[str] | None) -> Carried:
    """Plays the old record's moves from a ply on, for as long as they are legal in the line.

    `answers` are to the questions so far, and the next is raised. With None, a question counts as a fault.
    """
    steps, given, changes = steps_of(old)[ply:], iter(answers or ()), list[str]()
    for index, step in enumerate(steps):
        try:
            _replay(line, step, steps[index + 1 :], given)
        except (Question, MoveError, UnknownTilesError) as error:
            if isinstance(error, Question) and answers is not None:
                raise
            return Carried(changes, f"Move {ply + index + 1} cannot follow now: {error}.")
        was, now = (entry.partition("+")[2] for entry in (step[1], line.history[-1]))
        if was and now and was != now:
            changes.append(f"Move {len(line.history)} now draws {now}, in place of {was}.")
    return Carried(changes, None)


def drawable_tiles(position: Position) -> list[str]:
    """What the mover may draw."""
    rules, layout, holdings = position[:3]
    yard = rules.set_of(layout.to_move)
    order = holdings.yards[yard]
    return rules.names_of(holdings.unseen[yard]) if order is None else sorted(rules.names[t] for t in order)


def _replay(line: State, step: Step, later: Sequence[Step], answers: Iterator[str]) -> None:
    before, entry = step
    if entry == "swap" and isinstance(hand := line.hands[line.to_move], list):
        line.points(f"swap@{hand[0]}" if hand else entry)
        entry = f"swap@{_answer(Question(line, 'give back', hand), answers)}"
    try:
        line.play(_adapted(entry, before, line.position))
    except UnknownDrawError:
        tiles = _fitting_draws(line, entry, later)
        line.play(f"{entry}+{_answer(Question(line, 'draw', tiles), answers)}")


def _answer(question: Question, answers: Iterator[str]) -> str:
    if len(question.tiles) == 1:
        return question.tiles[0]
    if (tile := next(answers, None)) is None:
        raise question
    return tile


def _adapted(entry: str, before: Position, now: Position) -> str:
    """Where the tile that it drew has gone elsewhere, it takes the one that was left in exchange."""
    move, _, drawn = entry.partition("+")
    if not drawn:
        return entry
    if now.holdings.hands[now.layout.to_move] is None or not now.draws_after(Move(move).kind):
        return move
    tiles = drawable_tiles(now)
    freed = tiles if len(tiles) == 1 else sorted(set(tiles) - set(drawable_tiles(before)))
    return f"{move}+{freed[0]}" if drawn not in tiles and len(freed) == 1 else entry


def _fitting_draws(line: State, move: str, later: Sequence[Step]) -> list[str]:
    """Those with which play can go on as recorded, up to the next tile that has no name."""
    entries = [entry for _, entry in later]
    may_return = any(entry.startswith("swap") for entry in entries)
    drawn_later = set() if may_return else {entry.partition("+")[2] for entry in entries}
    tiles = [tile for tile in drawable_tiles(line.position) if tile not in drawn_later]
    if not (fitting := [tile for tile in tiles if _can_go_on(line.copy(), [f"{move}+{tile}", *entries])]):
        raise MoveError("whichever tile it drew, the next moves are not legal")
    return fitting


def _can_go_on(line: State, entries: Sequence[str]) -> bool:
    try:
        for entry in entries:
            if entry == "swap" and isinstance(line.hands[line.to_move], list):
                break
            line.play(entry)
    except UnknownDrawError:
        pass
    except (MoveError, UnknownTilesError):
        return False
    return True
