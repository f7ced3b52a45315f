"""`show`, and the pictures that `analyze` draws."""

import json
import os
from xml.etree import ElementTree

import pytest

import hexcore
from hexcore import drawing
from tests.cli.running import run, spawn
from tests.cli.terminal import on_terminal
from tests.hexcore.positions import played

STATE = played("hextad", 1, 12)
SEARCH = ("--nodes", 50, "--seed", 1)


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "game.json"
    path.write_text(hexcore.dumps(STATE, record=True))
    return path


def test_it_draws_what_the_file_lists(file):
    move = STATE.legal_moves()[0]
    assert run("show", file) == (0, drawing.text(STATE) + "\n", "")
    assert run("show", file, "--ply", 3)[1] == drawing.text(played("hextad", 1, 3)) + "\n"
    assert run("show", file, "--seat", 1)[1] == drawing.text(STATE.view(1)) + "\n"
    styled = drawing.text(STATE, move, colour=True, ascii_only=True)
    assert run("show", file, "--move", move, "--color", "--ascii")[1] == styled + "\n"


def test_svg_goes_to_a_file_or_to_standard_output(file):
    picture = file.with_suffix(".svg")
    assert run("show", file, "--svg", picture) == (0, "", "")
    assert picture.read_text() == run("show", file, "--svg", "-")[1] == drawing.svg(STATE) + "\n"


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (("--move", "99@0,0:1,0"), "not in the set"),
        (("--seat", 2), "seats 0 to 1"),
        (("--svg", "no/such/folder.svg"), "cannot write it"),
        (("--svg", "other.json"), "named like a position file"),
    ],
)
def test_bad_arguments(file, args, words):
    status, out, err = run("show", file, *args)
    assert (status, out) == (2, "") and words in err and err.count("\n") == 1


def test_the_picture_never_replaces_the_position(file):
    file = file.rename(file.with_suffix(".txt"))
    assert run("show", file, "--svg", file)[0] == 2
    assert hexcore.loads(file.read_text()) == STATE


def test_an_output_that_is_not_unicode_gets_ascii(file):
    out, _ = spawn("show", file, env=os.environ | {"PYTHONIOENCODING": "cp1252"}).communicate()
    assert out == drawing.text(STATE, ascii_only=True) + "\n"


def test_a_terminal_gets_a_picture_that_fits_and_heeds_no_color(file):
    with on_terminal("show", file, columns=50, NO_COLOR="1") as terminal:
        out = terminal.expect("Boneyard")
    assert "\x1b" not in out and max(map(len, out.splitlines())) <= 50


def test_analyze_marks_the_best_move_on_the_movers_view(file):
    picture, view = file.with_suffix(".svg"), STATE.view(STATE.to_move)
    best = json.loads(run("analyze", file, *SEARCH, "--json", "--svg", picture)[1])["best_move"]
    assert picture.read_text() == drawing.svg(view, best) + "\n"
    assert run("analyze", file, *SEARCH)[1].startswith(drawing.text(view, best))
    assert best in "".join(ElementTree.fromstring(run("analyze", file, *SEARCH, "--svg", "-")[1]).itertext())
    assert run("analyze", file, "--json", "--svg", "-")[0] == 2


def test_analyze_draws_a_finished_game():
    status, out, _ = run("analyze", "-", stdin=hexcore.dumps(played("heptalion", 1, 99)))
    assert status == 0 and "wins" in out and out.endswith("The game is over.\n")
