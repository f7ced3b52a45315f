"""Positions as arrays and moves as numbers, for training networks."""

from hexcore.encoding._encodings import Compact, Encoding, encoding_for
from hexcore.encoding._planes import Planes
from hexcore.encoding._returns import return_of, returns_of, share_of

__all__ = ["Compact", "Encoding", "Planes", "encoding_for", "return_of", "returns_of", "share_of"]
