"""Native games, loaded with positions.

A position is plain data. Each thread keeps one native game for each set of rules, and loads a position into
it only when it holds another. Only this module notes what a game holds, so every change to one starts here.
"""

import threading

from hexcore.model import Holdings, Layout, Position, Rules, members, parse_move
from hexcore.native import bridge
from hexcore.native.game import Dealer, Game

_KEPT = 16


class _Games(threading.local):
    def __init__(self) -> None:
        self.by_rules: dict[Rules, Game] = {}


_games = _Games()


def game_for(rules: Rules) -> Game:
    """This thread's game, in any position, for questions about the rules. The caller must not change it."""
    games = _games.by_rules
    if rules not in games:
        if len(games) >= _KEPT:
            del games[next(iter(games))]
        games[rules] = rules.native(rules)
    return games[rules]


def game_at(position: Position) -> Game:
    """This thread's game, in the position. The caller must not change it."""
    game = game_for(position.rules)
    if game.loaded_layout is not position.layout:
        game.loaded_layout = game.loaded_holdings = None
        game.load(position.layout)
        game.loaded_layout = position.layout
    if game.loaded_holdings is not position.holdings:
        hold(game, position.holdings)
    return game


def borrowed_game(position: Position) -> Game:
    """This thread's game, in the position. The caller may change it, until it next asks for any."""
    game = game_at(position)
    game.loaded_layout = game.loaded_holdings = None
    return game


def own_game(position: Position, reused: Game | None = None) -> Game:
    """A game for the caller alone, ready to deal the unseen tiles."""
    rules = position.rules
    game: Game = reused if reused is not None and reused.rules is rules else rules.native(rules)
    game.load(position.layout.canonical())
    hold(game, position.holdings)
    bridge.hide(game, position.holdings)
    return game


def hold(game: Game, holdings: Holdings) -> None:
    """Gives an unlisted hand every tile that it might hold, so the game lists all that it might play."""
    game.loaded_holdings = None
    hands = [holdings.may_hold(game.rules, seat) for seat in range(len(holdings.hands))]
    yards = [
        members(unseen)[:size] if order is None else order
        for order, size, unseen in zip(holdings.yards, holdings.yard_sizes, holdings.unseen, strict=True)
    ]
    bridge.hold(game, hands, yards)
    game.loaded_holdings = holdings


def fresh_deal(rules: Rules, seed: int) -> tuple[Layout, Holdings]:
    game = game_for(rules)
    game.loaded_layout = None
    opening = bridge.deal(game, seed)
    hands, yards = bridge.tiles_held(game)
    layout = _read_layout(game, Layout((parse_move(opening)[0],) if opening else (), (), 0))
    return rules.first_layout(layout, hands), Holdings.listing(hands, yards)


def redealt(position: Position, seed: int, dealer: Dealer | None) -> Holdings:
    """The holdings, with the unseen tiles dealt at random."""
    game = game_at(position)
    game.loaded_holdings = None
    bridge.hide(game, position.holdings)
    game.dealer = dealer
    bridge.redeal(game, seed)
    return Holdings.listing(*bridge.tiles_held(game))


def settled_layout(position: Position) -> Layout:
    """The layout after the events that need no move."""
    game = game_at(position)
    game.loaded_layout = None
    return _settle(game, position)


def layout_after(before: Position, code: int, after: Position) -> Layout:
    """The same after a legal move. `after` has the tiles where the move leaves them."""
    game = game_at(before)
    game.loaded_layout = None
    bridge.enact(game, code)
    return _settle(game, after)


def _settle(game: Game, position: Position) -> Layout:
    hold(game, position.holdings)
    bridge.settle(game)
    layout = game.loaded_layout = _read_layout(game, position.layout)
    return layout


def _read_layout(game: Game, layout: Layout) -> Layout:
    """The layout with the scores, the turn and the game's own fields as the game now has them."""
    scores, to_move = bridge.scores_and_mover(game)
    layout = Layout(layout.board, scores, to_move, *layout[3:])
    extras = game.extras()
    return layout._replace(**extras) if extras else layout
