"""Self-play games as arrays, to train a user's own model. See docs/models.md."""

from search.selfplay._run import write_examples

__all__ = ["write_examples"]
