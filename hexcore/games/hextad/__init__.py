"""Hextad."""
