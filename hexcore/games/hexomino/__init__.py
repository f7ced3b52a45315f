"""Hexomino."""
