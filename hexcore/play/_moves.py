"""From one position to the next: which moves are legal when tiles are unknown, and what each one draws."""

from hexcore.common import MoveError, UnknownDrawError
from hexcore.model import BLOCKED_KINDS, KINDS, Action, Holdings, Layout, Position, mask_of, parse_move
from hexcore.native import bridge, game_at, layout_after, settled_layout
from hexcore.native.game import Game


def legal_moves(position: Position) -> list[str]:
    game = game_at(position)
    moves = bridge.legal_texts(game)
    if moves and position.holdings.hands[position.layout.to_move] is None:
        moves = [move for move in moves if move[0].isdigit()]
        if _may_be_blocked(position, game):
            moves.append(_blocked_kind(game))
    return sorted(moves)


def points_for(position: Position, text: str) -> int:
    action = parse_move(text, position.rules.symbols)[0]
    if action.kind == "pass" and position.excused:
        return 0
    game = game_at(position)
    return bridge.points(game, _legal_code(position, game, action))


def advance(position: Position, text: str, in_file: bool = False) -> tuple[Position, str]:
    """The position after a move, and the move as a record has it."""
    rules, layout, holdings = position.rules, position.layout, position.holdings
    action, drawn_values = parse_move(text, rules.symbols)
    if action.kind == "pass" and position.excused and not drawn_values:
        return position._replace(excused=position.excused - 1), "pass"
    game = game_at(position)
    code = _legal_code(position, game, action)
    seat, record = layout.to_move, str(action)
    tile = rules.tile_number(action.values) if action.values else None
    if action.kind in ("place", "swap"):
        holdings = holdings.without(rules, seat, tile)
    if position.draws_after(action.kind):
        if position.shuffled and holdings.hands[seat] is None and holdings.yard_sizes[0] > 1:
            holdings = holdings.unlisting()  # our shuffle says nothing of what that seat really drew
        drawn = _drawn_tile(position._replace(holdings=holdings), record, drawn_values, in_file)
        holdings = holdings.after_draw(rules, seat, drawn)
        if drawn is not None and holdings.hands[seat] is not None:
            record += "+" + rules.names[drawn]
    elif drawn_values:
        raise MoveError(f"{action}: no tile is drawn after this move; leave out the +tile")
    if action.kind == "swap":
        seed = repr((sorted(layout.board), layout.scores, holdings.hands))
        if not bridge.points(game, code):  # a position can then recur, and its shuffle must not
            seed += f"{position.shuffled:d}"
        holdings = holdings.returning(tile, seed)
    shuffled = position.shuffled + (action.kind == "swap")
    after = Position(rules, rules.with_tiles_after(layout, action), holdings.deduced(rules), 0, shuffled)
    return _with_settled(after, layout_after(position, code, after), action.kind == "pass"), record


def settled(position: Position) -> Position:
    """The position after the events that need no move, such as the end of a phase."""
    return _with_settled(position, settled_layout(position), out_by_choice=False)


def _with_settled(position: Position, layout: Layout, out_by_choice: bool) -> Position:
    rules, before, holdings, excused, shuffled = position
    if layout.phase != before.phase:
        holdings = Holdings.listing((0,) * rules.seats, ((),))
    excused += max(0, len(layout.out) - len(before.out) - out_by_choice)
    return Position(rules, layout, holdings, excused, shuffled)


def _drawn_tile(position: Position, move: str, values: tuple[int, ...] | None, in_file: bool) -> int | None:
    rules, holdings, seat = position.rules, position.holdings, position.layout.to_move
    order = holdings.yards[rules.set_of(seat)]
    if holdings.hands[seat] is None:
        if values:
            raise MoveError(
                f"{move}: seat {seat}'s hand is a count, so its draws take no +tile; leave it out"
            )
        return order[0] if order else None
    if values:
        tile = rules.tile_number(values)
        if not (mask_of(order) if order else holdings.unseen[rules.set_of(seat)]) >> tile & 1:
            raise MoveError(f"{move}: {rules.names[tile]} is not left to draw; check the +tile")
        return tile
    if order is None:
        raise UnknownDrawError(
            f"{move}: the {rules.yard_name} is not listed, so add the tile drawn: {move}+tile"
        )
    if in_file and position.shuffled and len(order) > 1:
        raise UnknownDrawError(f"{move}: a swap has shuffled the bag, so add the tile drawn: {move}+tile")
    return order[0]


def _legal_code(position: Position, game: Game, action: Action) -> int:
    blind = position.holdings.hands[position.layout.to_move] is None
    if blind and action.kind in BLOCKED_KINDS:
        legal = not bridge.is_over(game) and action.kind == _blocked_kind(game)
        legal = legal and _may_be_blocked(position, game) and _may_swap(position, game, action)
        code = bridge.blocked_code(game) if legal else None
    else:
        code = bridge.find(game, action)
    if code is None:
        raise MoveError(f"{action} is illegal: {_fault(position, game, action)}")
    return code


def _blocked_kind(game: Game) -> str:
    return KINDS[bridge.blocked_code(game) >> 27]


def _stuck_tiles(position: Position, game: Game) -> int:
    tiles = position.holdings.may_hold(position.rules, position.layout.to_move)
    return tiles & ~bridge.placeable(game, tiles)


def _may_be_blocked(position: Position, game: Game) -> bool:
    layout = position.layout
    needed = position.holdings.held_by_unseen((layout.to_move, *layout.out))
    return _stuck_tiles(position, game).bit_count() >= needed


def _may_swap(position: Position, game: Game, action: Action) -> bool:
    return not action.values or bool(
        _stuck_tiles(position, game) >> position.rules.tile_number(action.values) & 1
    )


def _fault(position: Position, game: Game, action: Action) -> str:
    rules, layout, seat = position.rules, position.layout, position.layout.to_move
    if bridge.is_over(game):
        return "the game is over"
    if fault := rules.kind_fault(layout, action.kind):
        return fault
    if rules.kind_due(layout):
        return game.explain(action, layout)
    blind = position.holdings.hands[seat] is None
    if action.values and not position.holdings.may_hold(rules, seat) >> rules.tile_number(action.values) & 1:
        tile = rules.names[rules.tile_number(action.values)]
        return (
            f"{tile} is elsewhere, not in seat {seat}'s hand"
            if blind
            else f"{tile} is not in seat {seat}'s hand"
        )
    if action.kind == "place":
        return game.explain(action, layout)
    if blind and not _may_be_blocked(position, game):
        return f"a seat that can place must, and too many unseen tiles fit for seat {seat} to hold none"
    if not blind and (example := legal_moves(position)[0])[0].isdigit():
        return f"a seat that can place must place, and {example} fits"
    if action.kind != (kind := _blocked_kind(game)):
        reasons = {"draw": "while the boneyard has tiles", "swap": "while the bag has tiles"}
        return f"a blocked seat must {kind} {reasons.get(kind, 'when there is no tile to take')}"
    return (
        "that tile fits, and a seat that can place must" if action.values else "name the tile, as in swap@012"
    )
