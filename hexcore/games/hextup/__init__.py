"""Hextup."""
