import math
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import hexcore
from hexcore import drawing
from hexcore.games import rules_for
from hexcore.model import top_view
from hexcore.pictures import Screen, board_svg, sheet_text, tile_svg
from hexcore.pictures._scene import Scene
from tests.hexcore.positions import SETUPS, deal, load, played, random_game

SVG = "{http://www.w3.org/2000/svg}"
ANSI = re.compile(r"\x1b\[[0-9;]*m")
HEXTAD = {"game": "hextad", "board": ["14@0,0:1,0"], "hands": [["03", "35"], 7]}
MARKED_HEXTAD = r"""
Hextad: seat 0 to move

   0,-1  1,-1  2,-1
      / \   / \
     /   \ /   \
-1,0|  1     4  | 2,0
     \ + # # + /
      \ #   # /
   -1,1#  3  # 1,1
        # +   #
         #     #
      -1,2#  5  # 1,2
           #   #
            # #
         -1,3  0,3

Key: empty cells show q,r; # the move; + pips that score
> Seat 0, 0 points: 03 35
  Seat 1, 0 points: 7 hidden tiles
Boneyard: 18 tiles
35@0,1:0,2 scores 4: 1+3=4
"""


def stages(setup):
    """A position with each kind of move in a random game, some more along the way, and the last."""
    kinds = set()
    for ply, state in enumerate(random_game(deal(setup, 1), 1)):
        move = next(iter(state.legal_moves()), None)
        kind = move and move.kind
        if kind not in kinds or ply % 20 == 19:
            kinds.add(kind)
            yield state, move


def cell_centres(picture):
    centres = {}
    for cell in ElementTree.fromstring(picture).findall(f"{SVG}polygon[@class='cell']"):
        key = tuple(map(int, cell.get("data-cell").split(",")))
        assert key not in centres
        points = [complex(*map(float, point.split(","))) for point in cell.get("points").split()]
        centres[key] = sum(points) / len(points)
    return centres


def test_the_public_names():
    assert drawing.__all__ == ["svg", "text"]


@pytest.mark.parametrize("setup", SETUPS)
def test_every_stage_draws_in_every_style(setup):
    for state, move in stages(setup):
        before = hexcore.dumps(state, record=True)
        for shown in (state, state.view(state.to_move)):
            assert ElementTree.fromstring(drawing.svg(shown, move)).tag == f"{SVG}svg"
        plain, coloured = drawing.text(state, move), drawing.text(state, move, colour=True)
        assert "\x1b" in coloured and "\x1b" not in plain
        assert [line.rstrip() for line in ANSI.sub("", coloured).splitlines()] == plain.splitlines()
        assert drawing.text(state, move, ascii_only=True).isascii()
        assert move is None or move in plain
        assert hexcore.dumps(state, record=True) == before


@pytest.mark.parametrize("setup", SETUPS)
def test_the_board_has_one_polygon_for_each_cell_that_a_move_may_name(setup):
    for state, move in stages(setup):
        picture = board_svg(state.position, move)
        centres = cell_centres(picture)
        assert {cell for legal in state.legal_moves() for cell in legal.cells} <= centres.keys()
        left, top, width, height = map(float, ElementTree.fromstring(picture).get("viewBox").split())
        assert all(0 < at.real - left < width and 0 < at.imag - top < height for at in centres.values())
        assert not re.search("style|script|transform", picture)


@pytest.mark.parametrize("setup", ["hextol", "hextad", "hextup", "hextwar2"])
def test_each_hexagon_shows_its_pips(setup):
    state = played(setup, 2, 45)
    picture = board_svg(state.position)
    circles = ElementTree.fromstring(picture).findall(f"{SVG}g/{SVG}circle")
    pips = [complex(float(pip.get("cx")), float(pip.get("cy"))) for pip in circles]
    shown = top_view(state.position.layout.board)
    for cell, centre in cell_centres(picture).items():
        assert sum(abs(pip - centre) < 20 for pip in pips) == (shown[cell].value if cell in shown else 0)


def test_a_hexomino_tile_runs_clockwise_from_the_top():
    digits = ElementTree.fromstring(tile_svg(rules_for("hexomino", {}, 2), (1, 2, 0))).iter(f"{SVG}text")
    places = {digit.text: (float(digit.get("x")), float(digit.get("y"))) for digit in digits}
    assert math.isclose(places["1"][0], 0) and places["1"][1] < 0
    assert places["2"][0] > 0 > places["0"][0] and places["2"][1] == places["0"][1] > 0


def test_held_tiles_differ_by_value_order_and_owner():
    def shapes(game, options, *args):
        return tile_svg(rules_for(game, options, 2), *args).partition(">")[2]

    assert len({shapes("hextol", {}, (0, value)) for value in range(10)}) == 10
    assert len({shapes("heptalion", {}, (0, value)) for value in range(7)}) == 7
    assert shapes("hextol", {}, (3, 5)) != shapes("hextol", {}, (5, 3))
    assert shapes("hextup", {}, (3, 5), 0) != shapes("hextup", {}, (3, 5), 1)


@pytest.mark.parametrize("setup", ["hextol", "hextad", "hextad-loose"])
def test_the_sums_shown_add_up_to_the_points(setup):
    scoring = 0
    for seed in range(3):
        state = deal(setup, seed)
        while moves := state.legal_moves():
            best = max(moves[::3], key=state.points)
            for move in (best, moves[0]):
                scene = Scene(state.position, move)
                terms = re.findall(r"\d" if setup == "hextol" else r"=(\d)", scene.scoring.words)
                assert sum(map(int, terms)) == state.points(move)
                scoring += scene.points > 0
            state.play(best)
    assert scoring >= 5


def test_a_marked_move_in_ascii():
    assert drawing.text(load(HEXTAD), "35@0,1:0,2", ascii_only=True) == MARKED_HEXTAD.strip()


def test_owners_heights_and_pawns_need_no_colour():
    board = ["12@0,0:1,0", "23@1,1:2,1", "22@1,0:1,1"]
    hextup = drawing.text(load(game="hextup", board=board, owners=[0, 1, 1], hands=[7, 7]), ascii_only=True)
    assert re.findall(r"[(\[]\d[)\]]", hextup) == ["(1)", "[2]", "[2]", "[3]"] and hextup.count("^2") == 2
    battle = next(state for state, move in stages("hextwar1") if move.kind == "step")
    assert (
        len(re.findall(r"\(\d\)", drawing.text(battle)))
        == len(re.findall(r"\[\d\]", drawing.text(battle)))
        == 6
    )


@pytest.mark.parametrize("columns", [30, 60, 80])
@pytest.mark.parametrize("setup", ["hextup", "heptalion", "hexomino"])
def test_no_line_is_wider_than_the_terminal(setup, columns):
    assert (
        max(map(len, sheet_text(played(setup, 1, 50).position, None, Screen(columns=columns)).splitlines()))
        <= columns
    )


def test_a_layout_far_from_zero_keeps_its_coordinates():
    state = load(HEXTAD, board=["14@-9999,9000:-9998,9000"])
    assert (-9999, 9000) in cell_centres(board_svg(state.position))
    assert re.search(r"-10000,9000 +'00 . +1 +4 +. '97", drawing.text(state))


def test_a_comment_stays_text():
    state = load(HEXTAD, comment="</text><script>&é\x1b[2J\x00\ud800")
    root = ElementTree.fromstring(drawing.svg(state).encode())
    assert "</text><script>&é?[2J??" in "".join(root.itertext())
    assert "\x1b" not in drawing.text(state) and drawing.text(state, ascii_only=True).isascii()


def test_a_view_shows_nothing_of_a_hidden_hand():
    one, other = (load(HEXTAD, hands=[["03"], [tile]]) for tile in ("22", "66"))
    for draw in (drawing.svg, drawing.text):
        assert draw(one) != draw(other) and draw(one.view(0)) == draw(other.view(0))
    assert drawing.svg(one, hands=False) == drawing.svg(other, hands=False)


def test_an_illegal_move_is_refused():
    for draw in (drawing.svg, drawing.text):
        with pytest.raises(hexcore.MoveError, match="not in seat 0's hand"):
            draw(load(HEXTAD), "66@0,1:1,1")


def test_a_notebook_gets_the_picture_without_heavy_imports():
    code = "import hexcore, sys; print(hexcore.new_game('hextol')._repr_svg_(), *sys.modules, sep='\\n')"
    picture, *modules = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    assert picture.startswith("<svg") and not {"numpy", "rich"} & set(modules)
