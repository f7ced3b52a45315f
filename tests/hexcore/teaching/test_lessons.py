"""How to play: its pictures are checked against the plain reading, and its words against the options."""

import re
import subprocess
import sys
from colorsys import rgb_to_hsv

import pytest

import hexcore
from hexcore import drawing
from hexcore.games import rules_class, rules_for
from hexcore.pictures import board_svg, palette, tile_svg
from hexcore.teaching import how_to_play
from tests.cli.running import run
from tests.hexcore.positions import HEXTILES, fields
from tests.reference.games import reading_of

UNUSUAL = [
    *[(game, 2, {"max_pips": 1, "pool_size": 1}) for game in HEXTILES],
    *[(game, 2, {"min_pips": 6, "max_pips": 9, "pool_size": 4, "open_hands": True}) for game in HEXTILES],
    ("hextad", 2, {"strict": False, "max_pips": 9, "pool_size": 27}),
    ("hextup", 2, {"sequential": True, "pool_size": 27}),
    ("hexomino", 4, {"side": "colours", "min_pips": 1, "hand_size": 14}),
    ("hexomino", 3, {"hand_size": 1, "blocked_cost": 0}),
    ("heptalion", 3, {"open_hands": False}),
    ("heptalion", 4, {"board": ["012", "345"]}),
    ("heptalion", 3, {"board": ["0.1"]}),
    ("heptalion", 2, {"board": ["0000", "0000"]}),
]


def lessons_of(game, seats=2, **options):
    return {lesson.heading: lesson for lesson in how_to_play(rules_for(game, options, seats))}


def examples_of(game, seats=2, **options):
    return [lesson.example for lesson in lessons_of(game, seats, **options).values() if lesson.example]


def dealt_with_the_move(example):
    samples = (example.state.sample(seed) for seed in range(1000))
    return next(state for state in samples if example.move in state.legal_moves())


@pytest.mark.parametrize(("game", "seats", "options"), [(game, 2, {}) for game in hexcore.GAMES] + UNUSUAL)
def test_each_picture_is_legal_and_scores_what_its_caption_says(game, seats, options):
    examples = examples_of(game, seats, **options)
    assert examples == examples_of(game, seats, **options)
    assert options or len(examples) >= 2
    for example in examples:
        assert example.state.position.rules is rules_for(game, options, seats)
        assert len(example.state.position.layout.board) <= 6
        points = reading_of(fields(dealt_with_the_move(example))).moves()[example.move]
        assert re.findall(r"scores (\d+) point", example.caption) == [str(points)] * bool(points)
        assert "<svg" in board_svg(example.state.position, example.move)
        assert example.move in drawing.text(example.state, example.move)


@pytest.mark.parametrize(
    ("game", "heading", "options"),
    [
        ("hextup", "Winning", {}),
        *[("hextup", "Winning", {"sequential": True, "max_pips": n, "pool_size": 1}) for n in range(1, 7)],
        ("hextwar1", "Then, battle", {}),
        ("hextwar2", "Taking a tile", {}),
    ],
)
def test_a_picture_of_a_win_wins(game, heading, options):
    example = lessons_of(game, **options)[heading].example
    assert reading_of(fields(dealt_with_the_move(example))).after(example.move).result()[1] == [
        example.state.to_move
    ]


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_heptalions_picture_spoils_the_last_place_of_the_tile_that_it_names(seats):
    state, move, caption = lessons_of("heptalion", seats)["How to win"].example
    rules = state.position.rules
    (named,) = [tile for tile in rules.tiles if f" {rules.tile_words(tile)}." in caption]
    assert named in {each.values for each in state.legal_moves()}
    state.play(move)
    assert named not in {each.values for each in state.legal_moves()}


@pytest.mark.parametrize(
    ("game", "seats", "options", "words"),
    [
        ("hextol", 2, {"pool_size": 3}, "takes 3 tiles"),
        ("hextol", 2, {"min_pips": 1, "max_pips": 8}, "1 to 8 pips. There are 36 tiles"),
        ("hextol", 2, {"open_hands": True}, "face up"),
        ("hextad", 2, {"strict": False}, "corners that are not sums"),
        ("hextad", 2, {"min_pips": 4, "max_pips": 7, "pool_size": 2}, "too high to make any sum"),
        ("hextvi", 2, {"min_pips": 1, "max_pips": 7}, "add up to 8"),
        ("hextup", 2, {"sequential": True}, "in order"),
        ("hextwar2", 2, {"max_pips": 5}, "after 5 comes 0"),
        ("hexomino", 3, {"hand_size": 7}, "3 players takes 7 tiles"),
        ("hexomino", 2, {"blocked_cost": 25}, "lose 25 points"),
        ("hexomino", 2, {"blocked_cost": 0}, "Neither costs"),
        ("hexomino", 2, {"side": "colours"}, "0 blue, 1 orange"),
        ("heptalion", 3, {}, "gets 9 tiles. The one left over"),
        ("heptalion", 2, {"board": ["0101", "0101"]}, "at most 6 places"),
    ],
)
def test_the_words_follow_the_options(game, seats, options, words):
    def text(lessons):
        return " ".join(lesson.text for lesson in lessons.values())

    assert words in text(lessons_of(game, seats, **options))
    assert words not in text(lessons_of(game))


def test_no_picture_is_given_where_none_can_exist():
    assert lessons_of("hextol", max_pips=1, pool_size=1)["Scoring"].example is None
    assert examples_of("heptalion", board=["0.1"]) == []


def test_playing_imports_no_lessons():
    program = "import sys, hexcore; [*map(hexcore.new_game, hexcore.GAMES)]; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert "hextol.definition" in modules and ".lessons" not in modules


def test_every_option_has_a_sentence_which_the_help_shows():
    shown = "".join(run("new", "--help")[1].split())
    for game in hexcore.GAMES:
        definition = rules_class(game)
        assert definition.option_help.keys() == definition.option_defaults.keys()
        for name, words in definition.option_help.items():
            assert re.fullmatch(r"[A-Z][^.]+\.", words)
            assert name + "".join(words.split()) in shown


def test_colours_are_named_as_they_are_painted():
    hues = {"red": 15, "orange": 40, "yellow": 58, "green": 150, "sky": 195, "blue": 210, "pink": 330}
    names = rules_for("hexomino", {"side": "colours"}, 2).value_names
    for name, paint in zip(names, palette.COLOURS, strict=True):
        assert abs(360 * rgb_to_hsv(*bytes.fromhex(paint.fill[1:]))[0] - hues[name]) < 15
    brightness = {
        name: sum(bytes.fromhex(paint.fill[1:])) for name, paint in zip(names, palette.COLOURS, strict=True)
    }
    assert brightness["sky"] > brightness["blue"]


def test_pictures_of_the_colours_side_name_the_colours():
    state = hexcore.new_game("hexomino", seed=1, side="colours", min_pips=1)
    legend = "Colours: 1 orange, 2 green, 3 pink, 4 yellow, 5 sky, 6 red"
    assert legend in drawing.text(state) and legend in board_svg(state.position)
    assert legend in [note.on_page for note in state.position.notes()]
    assert "Tile 126, orange-green-red" in tile_svg(state.position.rules, (1, 2, 6))
    assert "Colours" not in drawing.text(hexcore.new_game("hexomino", seed=1))
