"""The native pieces that all games share."""
