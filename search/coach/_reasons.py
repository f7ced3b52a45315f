"""What a move does, and how it differs from a rival, in a player's words. Each sentence is a fact."""

from collections.abc import Callable, Iterator, Sequence

from hexcore import Move
from hexcore.common import counted
from hexcore.model import Position, cell_text, parse_move
from hexcore.play import advance, is_over, legal_moves
from search.coach._contrast import Contrast, contrasts, scores_words
from search.coach._outlook import Lookout, Outlook, most_points, winning_tiles
from search.results import Chances

_MOST_CONTRASTS = 2  # on the side that the search took
_MOST_TRIED = 16  # other moves, for one that avoids what a move allows

_Said = Iterator[tuple[str, str]]  # each sentence, after the topic of the contrast that it makes needless


def reasons_for(position: Position, move: Move, hands: Sequence[Chances | None]) -> list[str]:
    """For a legal move by itself, in a position as some seat sees it. `hands` is as an analysis has it."""
    return reasons_alone(Lookout(position, hands), move)


def reasons_alone(lookout: Lookout, move: Move) -> list[str]:
    """With no rival from a search, a warning is set against any other move that avoids the harm."""
    outlook = lookout.after(move)
    reasons = [_sentence(scores_words(outlook.points))] if outlook.points else []
    reasons += [words for _, words in _deeds(lookout, outlook, None)] + _gains(lookout, outlook)
    reasons += _of_room(lookout.position, move)
    for other in _others(lookout, move):
        if warnings := [words for _, words in _warnings(lookout, outlook, lookout.after(other))]:
            return reasons + warnings
    return reasons


def reasons_against(lookout: Lookout, move: Move, rival: Move, is_better: bool) -> list[str]:
    """What sets a move apart from a rival, which the search ranks below it if it `is_better`."""
    outlook, other = lookout.after(move), lookout.after(rival)
    differences, shared = contrasts(lookout, move, rival), _gains(lookout, other)
    scores = next((each.words for each in differences if each.topic == "points"), None)
    said = [("points", _sentence(scores or scores_words(outlook.points)))] if scores or outlook.points else []
    said += _deeds(lookout, outlook, other)
    said += [("", words) for words in _gains(lookout, outlook) if words not in shared]
    said += _warnings(lookout, outlook, other)
    topics, reasons = {topic for topic, _ in said}, [words for _, words in said]
    if outlook.wins:
        return reasons
    return reasons + _weighed(differences, topics, is_better)


def _weighed(differences: list[Contrast], told: set[str], is_better: bool) -> list[str]:
    """Those that bear the search out, and the weightiest of all even if it does not."""
    sign = 1 if is_better else -1
    untold = [each for each in differences if each.topic not in told]
    telling = [each for each in untold if sign * each.gain >= 0 and not each.is_slight]
    slight = [each for each in untold if each.is_slight]
    reasons = [_sentence(each.words) for each in telling[:_MOST_CONTRASTS] or slight[:1]]
    if untold and untold[0] is differences[0] and sign * untold[0].gain < 0:
        reasons.append(f"{'Against it' if is_better else 'In its favour'}: it {untold[0].words}.")
    return reasons


def _sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


def _others(lookout: Lookout, move: Move) -> list[Move]:
    """Some that the mover surely had. Of a hand that is a count, only the tile laid is known."""
    moves, tile = [Move(each) for each in legal_moves(lookout.position) if each != move], sorted(move.values)
    moves = [each for each in moves if lookout.is_listed or (tile and sorted(each.values) == tile)]
    return moves[:: 1 + len(moves) // _MOST_TRIED]


def _of_room(position: Position, move: Move) -> Iterator[str]:
    """Without points, and with nothing hidden, a seat loses when it runs out of moves."""
    if position.rules.has_points or position.unknowns():
        return
    afters = {each: advance(position, each, False)[0] for each in legal_moves(position)}
    seat = afters[move].layout.to_move
    if seat == position.layout.to_move or is_over(afters[move]):
        return
    rooms = {
        each: len(legal_moves(after)) if after.layout.to_move == seat else 0 for each, after in afters.items()
    }
    if rooms[move] == min(rooms.values()) < max(rooms.values()):
        yield f"Leaves seat {seat} with {counted(rooms[move], 'move')}, and no move leaves fewer."


def _deeds(lookout: Lookout, outlook: Outlook, rival: Outlook | None) -> _Said:
    def unlike(does: Callable[[Outlook], object]) -> str:
        return f", which {rival.move} does not" if rival and not does(rival) else ""

    def captured(each: Outlook) -> tuple[int, int] | None:
        return lookout.rules.captured(lookout.position.layout, parse_move(each.move)[0])

    seat = lookout.next.seat
    if cell := captured(outlook):
        yield f"pawns {seat}", f"Captures the pawn on {cell_text(cell)}{unlike(captured)}."
    if outlook.wins:
        yield "", f"Wins at once{unlike(lambda each: each.wins)}."
    elif outlook.ends:
        yield "", f"Ends the game{unlike(lambda each: each.ends)}."
    elif rival and rival.wins:
        yield "", f"Misses {rival.move}, which wins at once."
    elif rival and rival.ends:
        yield "", f"Keeps the game going, which {rival.move} does not."


def _gains(lookout: Lookout, outlook: Outlook) -> list[str]:
    """What a placement takes from the next seat, and what it gives the mover's own hand."""
    if outlook.move.kind != "place" or outlook.ends:
        return []
    return _prevented(lookout, outlook) + _set_up(lookout, outlook)


def _prevented(lookout: Lookout, outlook: Outlook) -> list[str]:
    before, after, seat = lookout.theirs, outlook.theirs, lookout.next
    if tiles := [tile for tile in winning_tiles(before) if tile not in winning_tiles(after)]:
        tile = seat.likeliest(tiles)
        return [f"Stops a win with {_named(tiles, tile, seat.names)}; {seat.holding(tile)}."]
    best = seat.highest(before)
    if best is not None and most_points(after) < before[best].points:
        return [f"Prevents {before[best].words}; {seat.holding(best)}."]
    if tiles := [tile for tile in before if tile not in after]:
        tile = seat.likeliest(tiles)
        return [f"Leaves no place for {_named(tiles, tile, seat.names)}; {seat.holding(tile)}."]
    return []


def _set_up(lookout: Lookout, outlook: Outlook) -> list[str]:
    before, after, names = lookout.own, outlook.own, lookout.rules.names
    if tiles := winning_tiles(after):
        return [f"Threatens to win with {_named(tiles, tiles[0], names)}."]
    gains = [
        each for tile, each in after.items() if each.points > (before[tile].points if tile in before else 0)
    ]
    if gains:
        best = max(gains, key=lambda each: each.points)
        return [f"Sets up {best.words}, unless the reply spoils it."]
    if tiles := [tile for tile in after if tile not in before]:
        return [f"Sets up a place for {_named(tiles, tiles[0], names)} of the same hand, which had none."]
    return []


def _warnings(lookout: Lookout, outlook: Outlook, rival: Outlook) -> _Said:
    """The worst that a move allows and its rival does not."""
    after, instead, seat = outlook.theirs, rival.theirs, lookout.next
    unlike = f"which {rival.move} does not"
    if outlook.captures and not rival.captures:
        words = f"Allows {outlook.captures[0]}, which captures a pawn; {rival.move} allows no capture."
        yield f"exposed {lookout.mover}", words
    elif (tiles := winning_tiles(after)) and not winning_tiles(instead):
        tile = seat.likeliest(tiles)
        words = f"Allows a win with {_named(tiles, tile, seat.names)}, {unlike}; {seat.holding(tile)}."
        yield f"wins {seat.seat}", words
    elif (best := seat.highest(after)) is not None and most_points(instead) < after[best].points:
        reply = f"{after[best].words}, against {most_points(instead)} for {rival.move}"
        yield f"best {seat.seat}", f"The biggest reply that it allows is {reply}; {seat.holding(best)}."
    elif tiles := [tile for tile in after if tile not in lookout.theirs and tile not in instead]:
        tile = seat.likeliest(tiles)
        yield "", f"Allows {_named(tiles, tile, seat.names)} to fit, {unlike}; {seat.holding(tile)}."


def _named(tiles: Sequence[int], first: int, names: Sequence[str]) -> str:
    return names[first] + (f" or {counted(len(tiles) - 1, 'other tile')}" if len(tiles) > 1 else "")
