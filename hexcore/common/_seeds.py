"""Where random play starts from."""

import hashlib
import operator
from os import urandom


def seed_word(seed: int | None) -> int:
    """The 64 bits that a generator starts from. All unseeded play draws them here, so tests can fix them."""
    if seed is None:
        return int.from_bytes(urandom(8))
    number = operator.index(seed)
    if 0 <= number < 1 << 64:
        return number
    return int.from_bytes(hashlib.sha256(hex(number).encode()).digest()[:8])
