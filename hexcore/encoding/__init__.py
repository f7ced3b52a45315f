"""Positions as arrays and moves as numbers, for training networks."""

from hexcore.encoding._actions import actions_for
from hexcore.encoding._planes import Planes, planes

__all__ = ["Planes", "actions_for", "planes"]
