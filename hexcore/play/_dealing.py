"""Fresh deals, and deals of the tiles that a position leaves unknown."""

from hexcore.common import seed_word
from hexcore.model import Position, Rules
from hexcore.native import fresh_deal, redealt
from hexcore.native.game import Dealer
from hexcore.play._moves import settled


def deal(rules: Rules, seed: int | None) -> Position:
    layout, holdings = fresh_deal(rules, seed_word(seed))
    return Position(rules, layout, holdings, excused=len(layout.out))


def sample(position: Position, seed: int | None, dealer: Dealer | None = None) -> Position:
    holdings = redealt(position, seed_word(seed), dealer)
    shuffled = position.shuffled and None not in position.holdings.yards  # else its order is now a given
    return settled(position._replace(holdings=holdings, shuffled=shuffled))
