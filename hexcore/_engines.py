"""Native games, loaded with positions.

A State is plain data. Each thread keeps one native game for each set of rules, and loads a position into
it only when it holds another.
"""

import threading

from hexcore._holdings import Holdings
from hexcore._position import Layout, Position
from hexcore._rules import Rules, members
from hexcore.native import bridge
from hexcore.native.game import Game

_KEPT = 16


class _Engines(threading.local):
    def __init__(self) -> None:
        self.by_rules: dict[Rules, Game] = {}


_engines = _Engines()


def engine_for(rules: Rules) -> Game:
    """This thread's engine. Whoever changes it must first set its `loaded_layout` to None."""
    engines = _engines.by_rules
    if rules not in engines:
        if len(engines) >= _KEPT:
            del engines[next(iter(engines))]
        engines[rules] = rules.native(rules)
    return engines[rules]


def engine_at(position: Position) -> Game:
    engine = engine_for(position.rules)
    if engine.loaded_layout is not position.layout:
        engine.loaded_layout = engine.loaded_holdings = None
        engine.load(position.layout)
        engine.loaded_layout = position.layout
    if engine.loaded_holdings is not position.holdings:
        hold(engine, position.holdings)
    return engine


def hold(engine: Game, holdings: Holdings) -> None:
    """Gives an unlisted hand every tile that it might hold, so the engine lists all that it might play."""
    engine.loaded_holdings = None
    hands = [holdings.may_hold(engine.rules, seat) for seat in range(len(holdings.hands))]
    yards = [
        members(unseen)[:size] if order is None else order
        for order, size, unseen in zip(holdings.yards, holdings.yard_sizes, holdings.unseen, strict=True)
    ]
    bridge.hold(engine, hands, yards)
    engine.loaded_holdings = holdings


def read_layout(engine: Game, layout: Layout) -> Layout:
    """The layout with the scores, the turn and the game's own fields as the engine now has them."""
    scores, to_move = bridge.scores_and_mover(engine)
    layout = Layout(layout.board, scores, to_move, *layout[3:])
    extras = engine.extras()
    return layout._replace(**extras) if extras else layout


def own_engine(position: Position, reused: Game | None = None) -> Game:
    """An engine for the caller alone, ready to deal the unseen tiles."""
    engine = reused
    if engine is None or engine.rules is not position.rules:
        engine = position.rules.native(position.rules)
    engine.load(position.layout.canonical())
    hold(engine, position.holdings)
    bridge.hide(engine, position.holdings)
    return engine
