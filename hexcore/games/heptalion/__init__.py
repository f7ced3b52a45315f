"""Heptalion."""
