"""The games in plain words: how to play each, and what a move does."""

from hexcore.teaching._lessons import Example, Lesson, how_to_play
from hexcore.teaching._moves import move_in_words

__all__ = ["Example", "Lesson", "how_to_play", "move_in_words"]
