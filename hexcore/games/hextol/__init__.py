"""Hextol."""
