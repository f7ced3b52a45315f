"""A record as one seat saw it, or as several did between them."""

from collections.abc import Sequence

from hexcore.common import PositionError
from hexcore.inference._evidence import Step
from hexcore.model import Position, mask_of
from hexcore.play import advance, parse_reveal, reveal


def steps_seen_by(steps: Sequence[Step], now: Position, *seats: int) -> list[Step]:
    """Without the tiles that others drew, swapped or revealed. They lead to the seats' view of `now`."""
    view, *later = (position.seen_by(*seats) for position in [*(before for before, _ in steps), now])
    seen_steps: list[Step] = []
    hands_decide_turns = not now.rules.may_be_to_move(can_place=False)
    for (before, entry), after in zip(steps, later, strict=True):
        is_exit = entry == "pass" and (before.excused or before.layout.to_move in after.layout.out)
        seen = None if is_exit else _entry_seen(view, entry, seats)  # `_replay` adds any exit that it needs
        if _unseen_hands(view) == _unseen_hands(after) and not hands_decide_turns:
            seen_steps += [(view, seen)] if seen else []
            view = after
            continue
        try:
            view = _replay(view, seen, after, seen_steps)
        except PositionError:  # no record can say this without giving a tile away, so it starts afresh
            view, seen_steps = after, []
    return seen_steps


def _unseen_hands(position: Position) -> int:
    return mask_of(seat for seat, hand in enumerate(position.holdings.hands) if hand is None)


def _entry_seen(view: Position, entry: str, seats: Sequence[int]) -> str | None:
    if revealed := parse_reveal(entry):
        is_shown = revealed[0] in seats or view.rules.options["open_hands"]
        return entry if is_shown and view.holdings.hands[revealed[0]] is None else None
    if view.holdings.hands[view.layout.to_move] is not None:
        return entry
    return "swap" if entry.startswith("swap") else entry.partition("+")[0]


def _replay(view: Position, entry: str | None, goal: Position, steps: list[Step]) -> Position:
    """Adds the entry to `steps`, and whatever else it takes to reach the goal."""
    if _unseen_hands(goal) & ~_unseen_hands(view):
        raise PositionError("an empty hand has drawn")
    entry = entry or _entry_towards(view, goal)
    while entry:
        steps.append((view, entry))
        revealed = parse_reveal(entry)
        view = (reveal(view, *revealed) if revealed else advance(view, entry))[0]
        entry = _entry_towards(view, goal)
    return view


def _entry_towards(view: Position, goal: Position) -> str | None:
    """A hand may follow from what only the whole record shows. An unseen hand goes out by `pass`."""
    for seat, hand in enumerate(goal.holdings.hands):
        if hand is not None and view.holdings.hands[seat] is None:
            return f"reveal@{seat}={','.join(view.rules.names_of(hand))}"
    return "pass" if len(view.layout.out) < len(goal.layout.out) else None
