"""Hextend and HextVI."""
