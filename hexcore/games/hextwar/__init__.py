"""Hextwar I and II."""
