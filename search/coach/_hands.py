"""Says what the moves show of the unseen hands, and why."""

from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

from hexcore import State
from hexcore.common import listed
from hexcore.inference import Beliefs
from hexcore.state import steps_of
from search.coach._outlook import percent
from search.results import Chances

_MOST_BLOCKS = 3  # named for each seat
_MOST_LIKELY = 6  # tiles, likewise
_LIKELY = 1.2  # times the mean chance
_DEEDS = {"draw": "drew", "pass": "passed", "swap": "swapped"}

Naming = Callable[[int], str]


def hand_notes(state: State, hands: Sequence[Chances | None], called: Naming = "ply {}".format) -> list[str]:
    """`hands` is from the mover's analysis of the state. `called` names the move after a ply."""
    record = state.view(state.to_move, history=True)
    beliefs = Beliefs(steps_of(record), record.position)
    return [
        note
        for seat, hand in enumerate(hands)
        if hand
        for note in _notes(seat, hand, record, beliefs, called)
    ]


def _notes(seat: int, hand: Chances, record: State, beliefs: Beliefs, called: Naming) -> Iterator[str]:
    rules, count = record.position.rules, record.position.holdings.counts[seat]
    told: dict[str, int] = {}  # for each tile, the fewest that a note allows of a set with it
    blocks = sorted(beliefs.blocks(seat), key=lambda block: (block.most_held, -block.ply))
    noted = 0
    for block in blocks:
        tiles = rules.names_of(block.tiles)
        if (
            block.most_held < min(len(tiles), count)
            and told.keys() < {*told, *tiles}
            and noted < _MOST_BLOCKS
        ):
            deed = _DEEDS[record.history[block.ply][:4]]
            held = f"at most {block.most_held}" if block.most_held else "none"
            since = ", so it could only have drawn them since"
            cause = f"it {deed} at {called(block.ply)} when they fitted" + since * bool(block.most_held)
            yield f"Seat {seat} holds {held} of {', '.join(tiles)}: {cause}."
            told, noted = dict.fromkeys(tiles, block.most_held) | told, noted + 1
    if rest := [tile for tile, chance in hand.items() if not chance and told.get(tile) != 0]:
        is_out = seat in record.position.layout.out
        cause = "it went out, and they fit" if is_out else "no deal that the moves allow puts them there"
        yield f"Seat {seat} holds none of {', '.join(rest)}: {cause}."
    mean = fmean(hand.values())
    likely = sorted((tile for tile in hand if hand[tile] > _LIKELY * mean), key=lambda tile: -hand[tile])
    if likely:
        named = [f"{tile} ({percent(hand[tile])})" for tile in likely[:_MOST_LIKELY]]
        named += [f"{len(likely) - _MOST_LIKELY} more"] * (len(likely) > _MOST_LIKELY)
        yield f"With less room for other tiles, seat {seat} is likelier to hold {listed(named)}."
    elif not (told or rest):
        yield f"Little is known of seat {seat}'s hand: each unseen tile's chance is near {percent(mean)}."
