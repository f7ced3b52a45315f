import json
import os
import signal
from xml.etree import ElementTree

import pytest

import hexcore
from hexcore.games.heptalion.board import SYMBOLS
from search import puzzles
from tests.cli.running import run, spawn
from tests.search.puzzles import checker
from tests.search.puzzles.checker import PUBLISHED, PUBLISHED_FILE

SAVED = {
    "windows": ("\r\n".join(PUBLISHED) + "\r\n").encode("utf-8-sig"),
    "utf-16": "\n".join(PUBLISHED).encode("utf-16"),
    "spaces": "\n".join("  " + " ".join(row) + "\t" for row in PUBLISHED).encode(),
    "blank lines": ("\n" + "\n\n".join(PUBLISHED) + "\n \n").encode(),
    "short rows": "\n".join(row.rstrip(".") for row in PUBLISHED).encode(),
}


def answer(*args, stdin=None):
    status, out, err = run(*args, "--json", stdin=stdin)
    assert (status, err) == (0, "")
    return json.loads(out)


def drawn_symbols(svg):
    uses = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}use")
    return "".join(str(SYMBOLS.index(use.get("href")[1:])) for use in uses)


def test_pack():
    packed = answer("puzzle", "pack")
    checker.accept_layout(packed["moves"], PUBLISHED)
    assert packed["tiles"] == len(packed["moves"]) == 24
    status, out, _ = run("puzzle", "pack", PUBLISHED_FILE)
    assert status == 0
    assert all(words in out for words in ["24 tiles", "32 to 24", *packed["moves"]])


def test_symbols_and_shapes_match_python():
    found = answer("puzzle", "symbols", PUBLISHED_FILE, "--count", 4, "--seed", 3)
    checker.accept_arrangements(found["boards"], PUBLISHED)
    assert found == puzzles.symbols(count=4, seed=3).as_json()
    found = answer("puzzle", "shapes", "--count", 4, "--seed", 3, "--symmetry", 2)
    checker.accept_shapes(found["boards"])
    assert found == puzzles.shapes(4, 3, symmetry=2).as_json()


def test_shapes_lists_all_the_fully_symmetric():
    status, out, _ = run("puzzle", "shapes")
    *blocks, reason = out.split("\n\n")
    checker.accept_shapes([block.splitlines()[1:] for block in blocks])
    assert (status, len(blocks)) == (0, 36)
    assert "that is proved" in reason


def test_check_says_where():
    status, out, _ = run("puzzle", "check", "-", stdin="\n".join([".....1", *PUBLISHED[1:]]))
    assert status == 0
    for words in "yes  56 squares", "no   each symbol 8 times", "0 (cross) is on 7", "5,0:5,1", "not valid":
        assert words in out


@pytest.mark.parametrize("form", SAVED)
def test_a_board_is_read_as_people_save_it(tmp_path, form):
    (file := tmp_path / "my board.txt").write_bytes(SAVED[form])
    report = answer("puzzle", "check", file)
    assert (report["valid"], report["faults"], report["board"]) == (True, {}, list(PUBLISHED))


def test_an_impossible_shape_is_an_answer_and_a_timeout_is_not():
    status, out, _ = run("puzzle", "symbols", "-", stdin="0123\n4560")
    assert (status, out.partition(":")[0]) == (0, "No valid arrangement exists, and that is proved")
    status, out, _ = run("puzzle", "symbols", "--count", 10**9, "--time", 0.02)
    assert status == 1
    assert "not proved" in out


def test_pictures_show_the_answers(tmp_path):
    picture = tmp_path / "out.svg"
    for command in "symbols", "shapes":
        boards = answer("puzzle", command, "--count", 7, "--svg", picture)["boards"]
        assert drawn_symbols(picture.read_text()) == "".join(map("".join, boards)).replace(".", "")
    assert drawn_symbols(run("puzzle", "check", "--svg", "-")[1]) == "".join(PUBLISHED).replace(".", "")
    assert len(drawn_symbols(run("puzzle", "pack", "--svg", "-")[1])) == 56 - 2 * 24
    notice = ElementTree.fromstring(run("puzzle", "symbols", "-", "--svg", "-", stdin="01")[1])
    assert "No valid arrangement" in "".join(notice.itertext())


def test_out_adds_files_and_replaces_none(tmp_path):
    folder = tmp_path / "new" / "boards"
    boards = [
        rows for _ in "12" for rows in answer("puzzle", "symbols", "--count", 2, "--out", folder)["boards"]
    ]
    assert [path.read_text().split() for path in sorted(folder.iterdir())] == boards


@pytest.mark.parametrize("search", [["symbols"], ["shapes"], ["shapes", "--symmetry", 1]])
def test_a_board_found_plays_at_once(tmp_path, search):
    (file := tmp_path / "board.txt").write_text(run("puzzle", *search, "--count", 1, "--seed", 1)[1])
    position = answer("new", "heptalion", "--seed", 1, "-o", f"board={file}")
    assert position["options"]["board"] == file.read_text().split()

    state = hexcore.loads(json.dumps(position))
    for _ in range(10):
        state.play(state.legal_moves()[0])
    proof = answer("solve", "-", "--threads", 1, "--memory", 16, stdin=hexcore.dumps(state))
    assert proof["outcome"] in ("win", "loss")
    assert proof["best_move"] in state.legal_moves()

    match = "heptalion", "random", "greedy", "--rounds", 2, "--jobs", 1, "--out", tmp_path / "match"
    assert answer("tournament", *match, "-o", f"board={file}")["games"] >= 2
    for record in (tmp_path / "match" / "games.jsonl").read_text().splitlines():
        checker.accept_layout(json.loads(record)["moves"], file.read_text().split())


@pytest.mark.parametrize(
    ("args", "stdin", "words"),
    [
        (["check", "-"], "01\n2x", "standard input: row 2 of the board has 'x'"),
        (["pack", "-"], "", "no squares"),
        (["symbols", "-"], b"\x81\x8d\xff", "not text"),
        (["check", "no such board.txt"], None, "no such board.txt: No such file"),
        (["symbols", "--count", 0], None, "--count"),
        (["shapes", "--symmetry", 3], None, "--symmetry"),
        (["shapes", "--time", "nan"], None, "--time"),
        (["shapes", "--out", PUBLISHED_FILE], None, "is a file"),
        (["pack", "--json", "--svg", "-"], None, "both print"),
    ],
)
def test_bad_input_gets_one_line(args, stdin, words):
    status, out, err = run("puzzle", *args, stdin=stdin)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert words in err


def test_a_bad_picture_name_does_not_lose_the_answer(tmp_path):
    status, out, err = run("puzzle", "symbols", "--svg", tmp_path / "missing" / "out.svg")
    assert (status, checker.is_valid(out.split())) == (2, True)
    assert "cannot write" in err


def test_a_picture_never_replaces_its_board(tmp_path):
    (file := tmp_path / "board.txt").write_text("01")
    status, _, err = run("puzzle", "check", file, "--svg", file)
    assert (status, file.read_text()) == (2, "01")
    assert "the board itself" in err


@pytest.mark.skipif(os.name != "posix", reason="needs a terminal")
def test_progress_shows_and_ctrl_c_prints_the_boards_so_far():
    screen, terminal = os.openpty()
    arguments = "puzzle", "symbols", "--count", 10**9, "--time", 120, "--json"
    with spawn(*arguments, stderr=terminal, env=os.environ | {"TERM": "xterm"}) as process:
        os.close(terminal)
        shown = b""
        while b"Found" not in shown:
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        found = json.loads(process.communicate(timeout=60)[0])
    os.close(screen)
    assert (process.returncode, found["finished"]) == (130, False)
    assert found["boards"]
    checker.accept_arrangements(found["boards"], PUBLISHED)
