"""Agents: how they are written, how each kind plays, and both sides of the Universal Game Interface."""
