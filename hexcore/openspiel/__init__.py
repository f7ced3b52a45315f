"""Importing this registers each game with OpenSpiel, as `hexsolve_<game>`. See docs/research.md."""

from hexcore.common import require

require("pyspiel", "openspiel")

from hexcore.openspiel._game import from_state, register_games, to_state  # noqa: E402
from hexcore.openspiel._game import spiel_state as spiel_state  # noqa: E402

__all__ = ["from_state", "to_state"]

register_games()
