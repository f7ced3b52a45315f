"""Fresh deals, and deals of the tiles that a position leaves unknown."""

import hashlib
import operator
from os import urandom

from hexcore._engines import engine_at, engine_for, read_layout
from hexcore._holdings import Holdings
from hexcore._notation import parse_move
from hexcore._play import settled
from hexcore._position import Layout, Position
from hexcore._rules import Rules
from hexcore.native import bridge


def seed_word(seed: int | None) -> int:
    """The 64 bits that a generator starts from. All unseeded play draws them here, so tests can fix them."""
    if seed is None:
        return int.from_bytes(urandom(8))
    number = operator.index(seed)
    if 0 <= number < 1 << 64:
        return number
    return int.from_bytes(hashlib.sha256(hex(number).encode()).digest()[:8])


def deal(rules: Rules, seed: int | None) -> Position:
    engine = engine_for(rules)
    engine.loaded_layout = None
    opening = bridge.deal(engine, seed_word(seed))
    hands, yards = bridge.tiles_held(engine)
    layout = read_layout(engine, Layout((parse_move(opening)[0],) if opening else (), (), 0))
    if "owners" in engine.extra_fields:
        layout = layout._replace(owners=(1 - layout.to_move,))
    if "discard" in engine.extra_fields and sum(hands) != rules.whole_set:
        layout = layout._replace(discard=(rules.whole_set - sum(hands)).bit_length() - 1)
    return Position(rules, layout, Holdings.listing(hands, yards), excused=len(layout.out))


def sample(position: Position, seed: int | None) -> Position:
    word = seed_word(seed)
    engine = engine_at(position)
    engine.loaded_holdings = None
    bridge.hide(engine, position.holdings)
    bridge.redeal(engine, word)
    shuffled = position.shuffled and None not in position.holdings.yards  # else its order is now a given
    dealt = position._replace(holdings=Holdings.listing(*bridge.tiles_held(engine)), shuffled=shuffled)
    return settled(dealt)
