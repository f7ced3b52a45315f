"""What the page tells of the games before one starts: their options, the levels, and how to play."""

from typing import Any

import hexcore
from cli.web._seating import FIRST_LEVEL, STRENGTHS
from hexcore.games import rules_class
from hexcore.model import Rules
from hexcore.pictures import board_svg
from hexcore.teaching import how_to_play
from search.levels import LEVEL_NAMES


def catalogue() -> dict[str, Any]:
    games = [
        {
            "game": each.game,
            "title": each.title,
            "goal": each.goal,
            "seats": each.seat_range,
            "options": each.option_defaults,
            "optionsBySeats": {
                seats: each.defaults_for(seats) for seats in range(each.seat_range[0], each.seat_range[1] + 1)
            },
            "choices": each.option_choices,
            "choiceWords": {name: list(words.items()) for name, words in each.choice_words.items()},
            "help": each.option_help,
        }
        for each in map(rules_class, hexcore.GAMES)
    ]
    strengths = [f"{name}: plays at level {level}" for name, level in STRENGTHS.items()]
    return {"games": games, "levels": LEVEL_NAMES, "firstLevel": FIRST_LEVEL, "strengths": strengths}


def lessons_for(rules: Rules) -> dict[str, Any]:
    lessons = [
        {
            "heading": heading,
            "text": text,
            "picture": example
            and board_svg(example.state.position, example.move, margin_cells=0, title=example.caption),
            "caption": example and example.caption,
        }
        for heading, text, example in how_to_play(rules)
    ]
    return {"title": rules.title, "lessons": lessons}
