"""The native loops that the searchers drive."""
