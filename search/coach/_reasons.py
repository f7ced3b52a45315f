"""What a move does on the table, in a player's words. Each sentence is a fact, found by trying every tile."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from hexcore import Move
from hexcore.common import counted
from hexcore.model import Position, cell_text, mask_of, members, parse_move
from hexcore.native import bridge, own_game
from hexcore.native.game import Game
from hexcore.play import advance, is_over, legal_moves, result_of
from search.coach.prospects import best_placements, play_any
from search.results import Chances


class Prospect(NamedTuple):
    """The best that a tile can do."""

    wins: bool
    points: int
    move: str

    @property
    def words(self) -> str:
        return f"{self.move}, for {counted(self.points, 'point')}"


_Prospects = Mapping[int, Prospect]  # of the tiles that fit


class _Rival(NamedTuple):
    """The seat that moves next."""

    seat: int
    names: Sequence[str]
    chances: Mapping[int, float]  # of each tile that it may hold
    is_seen: bool

    def likeliest(self, tiles: Sequence[int]) -> int:
        return max(tiles, key=self.chances.__getitem__)

    def holding(self, tile: int) -> str:
        if self.is_seen:
            return f"seat {self.seat} holds {self.names[tile]}"
        return f"the chance that seat {self.seat} holds {self.names[tile]} is {percent(self.chances[tile])}"


def percent(estimate: float) -> str:
    return "under 1%" if estimate < 0.005 else "over 99%" if estimate >= 0.995 else f"{estimate:.0%}"


def reasons_for(position: Position, move: Move, hands: Sequence[Chances | None]) -> list[str]:
    """For a legal move, in a position as some seat sees it. `hands` is as an analysis has it."""
    if position.rules.kind_due(position.layout):
        return [*_of_pawns(position, move), *_of_room(position, move)]
    game, rival, seat = own_game(position), _rival(position, hands), position.layout.to_move
    laid = position.rules.tile_number(move.values) if move.kind == "place" else None
    own = [tile for tile in members(position.holdings.hands[seat] or 0) if tile != laid]
    before = _prospects(game, rival.seat, list(rival.chances)), _prospects(game, seat, own)
    points = play_any(game, move, laid) or 0
    reasons = [f"{'Scores' if points > 0 else 'Costs'} {counted(abs(points), 'point')}."] if points else []
    if bridge.is_over(game):
        is_win = not position.rules.has_points and bridge.result(game)[1] == [seat]
        return [*reasons, "Wins at once." if is_win else "Ends the game."]
    if laid is None:
        return reasons
    theirs = _prospects(game, rival.seat, list(rival.chances))
    reasons += _prevented(before[0], theirs, rival) + _allowed(before[0], theirs, rival)
    reasons += _set_up(before[1], _prospects(game, seat, own), rival.names)
    return [*reasons, *_of_room(position, move)]


def reply_to(position: Position, move: Move, hands: Sequence[Chances | None]) -> tuple[Prospect, str] | None:
    """The reply to a placement that scores most, if any scores, and how likely its tile is to be held."""
    game, rival = own_game(position), _rival(position, hands)
    play_any(game, move, position.rules.tile_number(move.values))
    theirs = {} if bridge.is_over(game) else _prospects(game, rival.seat, list(rival.chances))
    tile = _highest(theirs, rival)
    return None if tile is None else (theirs[tile], rival.holding(tile))


def points_along(position: Position, line: Sequence[Move]) -> list[int]:
    if not position.rules.has_points:
        return [0] * len(line)
    game, tile_number = own_game(position), position.rules.tile_number
    return [
        play_any(game, move, tile_number(move.values) if move.kind == "place" else None) or 0 for move in line
    ]


def _rival(position: Position, hands: Sequence[Chances | None]) -> _Rival:
    rules, layout = position.rules, position.layout
    later = ((layout.to_move + step) % rules.seats for step in range(1, rules.seats))
    seat = next(seat for seat in later if seat not in layout.out)
    if (hand := position.holdings.hands[seat]) is not None:
        return _Rival(seat, rules.names, dict.fromkeys(members(hand), 1.0), is_seen=True)
    named = (hands[seat] if hands else None) or {}
    chances = {tile: named[name] for tile, name in enumerate(rules.names) if named.get(name)}
    return _Rival(seat, rules.names, chances, is_seen=False)


def _prospects(game: Game, seat: int, tiles: list[int]) -> _Prospects:
    return {tile: Prospect(*best) for tile, best in best_placements(game, seat, mask_of(tiles)).items()}


def _highest(prospects: _Prospects, rival: _Rival) -> int | None:
    """The likeliest of the tiles that score most, if any scores."""
    most = max((each.points for each in prospects.values()), default=0)
    return (
        rival.likeliest([tile for tile, each in prospects.items() if each.points == most]) if most else None
    )


def _named(tiles: Sequence[int], first: int, names: Sequence[str]) -> str:
    return names[first] + (f" or {counted(len(tiles) - 1, 'other tile')}" if len(tiles) > 1 else "")


def _prevented(before: _Prospects, after: _Prospects, rival: _Rival) -> list[str]:
    if tiles := [
        tile for tile, each in before.items() if each.wins and not (tile in after and after[tile].wins)
    ]:
        tile = rival.likeliest(tiles)
        return [f"Stops a win with {_named(tiles, tile, rival.names)}; {rival.holding(tile)}."]
    best = _highest(before, rival)
    if best is not None and all(each.points < before[best].points for each in after.values()):
        return [f"Prevents {before[best].words}; {rival.holding(best)}."]
    if tiles := [tile for tile in before if tile not in after]:
        tile = rival.likeliest(tiles)
        return [f"Leaves no place for {_named(tiles, tile, rival.names)}; {rival.holding(tile)}."]
    return []


def _allowed(before: _Prospects, after: _Prospects, rival: _Rival) -> list[str]:
    if tiles := [tile for tile, each in after.items() if each.wins]:
        tile = rival.likeliest(tiles)
        return [f"Allows a win with {_named(tiles, tile, rival.names)}; {rival.holding(tile)}."]
    if (best := _highest(after, rival)) is not None:
        return [f"The biggest reply that it allows is {after[best].words}; {rival.holding(best)}."]
    if tiles := [tile for tile in after if tile not in before]:
        tile = rival.likeliest(tiles)
        return [f"Allows {_named(tiles, tile, rival.names)} to fit, which did not; {rival.holding(tile)}."]
    return []


def _set_up(before: _Prospects, after: _Prospects, names: Sequence[str]) -> list[str]:
    if tiles := [tile for tile, each in after.items() if each.wins]:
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


def _of_pawns(position: Position, move: Move) -> Iterator[str]:
    rules, seat = position.rules, position.layout.to_move
    if cell := rules.captured(position.layout, parse_move(move)[0]):
        yield f"Captures the pawn on {cell_text(cell)}."
    after = advance(position, move, False)[0]
    if result := result_of(after):
        yield "Wins at once." if seat in result.winners else "Ends the game."
    elif after.layout.to_move != seat:
        captures = [
            reply for reply in legal_moves(after) if rules.captured(after.layout, parse_move(reply)[0])
        ]
        if captures:
            yield f"Allows {captures[0]}, which captures a pawn."


def _of_room(position: Position, move: Move) -> Iterator[str]:
    """Without points, and with nothing hidden, a seat loses when it runs out of moves."""
    if position.rules.has_points or position.unknowns():
        return
    seat, afters = (
        position.layout.to_move,
        {each: advance(position, each, False)[0] for each in legal_moves(position)},
    )
    rival = afters[move].layout.to_move
    if rival == seat or is_over(afters[move]):
        return
    rooms = {
        each: len(legal_moves(after)) if after.layout.to_move == rival else 0
        for each, after in afters.items()
    }
    if rooms[move] == min(rooms.values()) < max(rooms.values()):
        yield f"Leaves seat {rival} with {counted(rooms[move], 'move')}, and no move leaves fewer."
