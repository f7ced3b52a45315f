"""From one position to the next: which moves are legal when tiles are unknown, and what each one draws."""

from hexcore._engines import engine_at, hold, read_layout
from hexcore._errors import MoveError, UnknownDrawError
from hexcore._holdings import Holdings
from hexcore._notation import KINDS, Action, parse_move
from hexcore._position import KIND_OF_PHASE, Layout, Position
from hexcore._rules import mask_of
from hexcore.native import bridge
from hexcore.native.game import Game

_BLOCKED = ("draw", "pass", "swap")


def legal_moves(position: Position) -> list[str]:
    engine = engine_at(position)
    moves = bridge.legal_texts(engine)
    if moves and position.holdings.hands[position.layout.to_move] is None:
        moves = [move for move in moves if move[0].isdigit()]
        if _may_be_blocked(position, engine):
            moves.append(_blocked_kind(engine))
    return sorted(moves)


def points(position: Position, text: str) -> int:
    action = parse_move(text, position.rules.native.symbols)[0]
    if action.kind == "pass" and position.excused:
        return 0
    engine = engine_at(position)
    return bridge.points(engine, _legal_code(position, engine, action))


def advance(position: Position, text: str, in_file: bool = False) -> tuple[Position, str]:
    """The position after a move, and the move as a record has it."""
    rules, layout, holdings = position.rules, position.layout, position.holdings
    action, drawn_values = parse_move(text, rules.native.symbols)
    if action.kind == "pass" and position.excused and not drawn_values:
        return position._replace(excused=position.excused - 1), "pass"
    engine = engine_at(position)
    code = _legal_code(position, engine, action)
    seat, record = layout.to_move, str(action)
    tile = rules.tile_number(action.values) if action.values else None
    if action.kind in ("place", "swap"):
        holdings = holdings.without(rules, seat, tile)
    if action.kind in ("place", "swap", "draw") and holdings.yard_sizes[rules.set_of(seat)]:
        if position.shuffled and holdings.hands[seat] is None and holdings.yard_sizes[0] > 1:
            holdings = holdings.unlisting()  # our shuffle says nothing of what that seat really drew
        drawn = _drawn_tile(position._replace(holdings=holdings), record, drawn_values, in_file)
        holdings = holdings.after_draw(rules, seat, drawn)
        if drawn is not None and holdings.hands[seat] is not None:
            record += "+" + rules.names[drawn]
    elif drawn_values:
        raise MoveError(f"{action}: no tile is drawn after this move; leave out the +tile")
    if action.kind == "swap":
        holdings = holdings.returning(tile, repr((sorted(layout.board), layout.scores, holdings.hands)))
    engine.loaded_layout = None
    bridge.enact(engine, code)
    shuffled = position.shuffled or action.kind == "swap"
    after = Position(rules, _with_board_after(layout, action, engine), holdings.deduced(rules), 0, shuffled)
    return _settle(after, engine, out_by_choice=action.kind == "pass"), record


def settled(position: Position) -> Position:
    """The position after the events that need no move, such as the end of a phase."""
    return _settle(position, engine_at(position), out_by_choice=False)


def _settle(position: Position, engine: Game, out_by_choice: bool) -> Position:
    engine.loaded_layout = None
    rules, before, holdings, excused, shuffled = position
    hold(engine, holdings)
    bridge.settle(engine)
    layout = read_layout(engine, before)
    if layout.phase != before.phase:
        holdings = Holdings.listing((0,) * rules.seats, ((),))
    excused += max(0, len(layout.out) - len(before.out) - out_by_choice)
    engine.loaded_layout = layout
    return Position(rules, layout, holdings, excused, shuffled)


def _with_board_after(layout: Layout, action: Action, engine: Game) -> Layout:
    if action.kind == "take":
        top = max(n for n, laid in enumerate(layout.board) if action.cells[0] in laid.cells)
        return layout._replace(board=layout.board[:top] + layout.board[top + 1 :])
    if action.kind != "place":
        return layout
    if "owners" in engine.extra_fields:
        layout = layout._replace(owners=(*layout.owners, layout.to_move))
    return Layout((*layout.board, action), *layout[1:])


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
        raise UnknownDrawError(f"{move}: the boneyard is not listed, so add the tile drawn: {move}+tile")
    if in_file and position.shuffled and len(order) > 1:
        raise UnknownDrawError(f"{move}: a swap has shuffled the bag, so add the tile drawn: {move}+tile")
    return order[0]


def _legal_code(position: Position, engine: Game, action: Action) -> int:
    blind = position.holdings.hands[position.layout.to_move] is None
    if blind and action.kind in _BLOCKED:
        legal = not bridge.is_over(engine) and action.kind == _blocked_kind(engine)
        legal = legal and _may_be_blocked(position, engine) and _may_swap(position, engine, action)
        code = bridge.blocked_code(engine) if legal else None
    else:
        code = bridge.find(engine, action)
    if code is None:
        raise MoveError(f"{action} is illegal: {_fault(position, engine, action)}")
    return code


def _blocked_kind(engine: Game) -> str:
    return KINDS[bridge.blocked_code(engine) >> 27]


def _stuck_tiles(position: Position, engine: Game) -> int:
    tiles = position.holdings.may_hold(position.rules, position.layout.to_move)
    return tiles & ~bridge.placeable(engine, tiles)


def _may_be_blocked(position: Position, engine: Game) -> bool:
    layout = position.layout
    needed = position.holdings.held_by_unseen((layout.to_move, *layout.out))
    return _stuck_tiles(position, engine).bit_count() >= needed


def _may_swap(position: Position, engine: Game, action: Action) -> bool:
    return not action.values or bool(
        _stuck_tiles(position, engine) >> position.rules.tile_number(action.values) & 1
    )


def _fault(position: Position, engine: Game, action: Action) -> str:
    rules, layout, seat = position.rules, position.layout, position.layout.to_move
    if bridge.is_over(engine):
        return "the game is over"
    if layout.phase in KIND_OF_PHASE:
        wanted = KIND_OF_PHASE[layout.phase]
        if action.kind != wanted:
            return f"the phase is '{layout.phase}', so the move must be a {wanted}@..."
        return engine.explain(action, layout)
    if action.kind not in ("place", *_BLOCKED):
        if "phase" in engine.extra_fields:
            return "tiles are still being laid, and the pawns come after that"
        return f"{engine.title} has no {action.kind} move"
    blind = position.holdings.hands[seat] is None
    if action.values and not position.holdings.may_hold(rules, seat) >> rules.tile_number(action.values) & 1:
        tile = rules.names[rules.tile_number(action.values)]
        return (
            f"{tile} is elsewhere, not in seat {seat}'s hand"
            if blind
            else f"{tile} is not in seat {seat}'s hand"
        )
    if action.kind == "place":
        return engine.explain(action, layout)
    if blind and not _may_be_blocked(position, engine):
        return f"a seat that can place must, and too many unseen tiles fit for seat {seat} to hold none"
    if not blind and (example := legal_moves(position)[0])[0].isdigit():
        return f"a seat that can place must place, and {example} fits"
    if action.kind != (kind := _blocked_kind(engine)):
        reasons = {"draw": "while the boneyard has tiles", "swap": "while the bag has tiles"}
        return f"a blocked seat must {kind} {reasons.get(kind, 'when there is no tile to take')}"
    return (
        "that tile fits, and a seat that can place must" if action.values else "name the tile, as in swap@012"
    )
