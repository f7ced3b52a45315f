"""Input that is nearly right, and output that is awkward to write."""

import json
import os
import signal
import subprocess
import sys
from unittest import mock

import pytest

import hexcore
from cli.terminal import print_columns
from tests.cli.running import ROOT, refusal, run, spawn

GAMES = [hexcore.dumps(hexcore.new_game("hextol", seed=seed), one_line=True) for seed in range(4)]


@pytest.mark.parametrize(
    "rows", [["012", "3 5", "601"], ["0 1 2", "3   5"], [" 01", "23 "], ["01 23", "45 60"], ["012", "3\xa05"]]
)
def test_a_space_that_may_be_a_gap_is_refused(rows):
    with pytest.raises(hexcore.PositionError, match="may be a gap; write a dot"):
        hexcore.new_game("heptalion", board=rows)


@pytest.mark.parametrize("text", ["0\t1\t2\n3\t\t5\n6\t0\t1", "0,1,2\n3,,5\n6,0,1", "0 1 2\n3 . 5\n6 0 1"])
def test_an_empty_cell_is_a_gap(text):
    assert hexcore.new_game("heptalion", board=text).options["board"] == ("012", "3.5", "601")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("first", ["# my games", "```jsonl", "// my games", ""])
def test_a_comment_or_a_fence_is_no_game(first, encoding):
    text = "\r\n".join([first, *GAMES, "```"]).encode(encoding)
    assert hexcore.loads(run("apply", "-", "--game", 3, stdin=text)[1]) == hexcore.loads(GAMES[2])
    assert "has 4 games" in refusal("apply", "-", "--game", 5, stdin=text)


def test_any_other_stray_line_is_named():
    assert "line 1 is no game" in refusal("show", "-", "--game", 3, stdin="\n".join(["My games", *GAMES]))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_large_file_of_games(encoding):
    text = "\n".join(GAMES * 1000).encode(encoding)
    assert "pick a line with --game N" in refusal("show", "-", stdin=text)
    assert hexcore.loads(run("apply", "-", "--game", 3999, stdin=text)[1]) == hexcore.loads(GAMES[2])


@pytest.mark.parametrize(
    ("typed", "cure"),
    [
        ('"hands": [[03,15], 2]}', 'in double quotes, as in "03"'),
        ('"board": [33@0,0:1,0]}', "tiles and moves in double quotes"),
        ('"options": {"strict": False}}', "write False as false"),
        ('"boneyard": None}', "write None as null"),
        ("hands: [1, 1]}", "put 'hands' in double quotes"),
        ('"comment": "mine\u201d, "hands": [1, 1]}', "straight double quotes"),
        ('"comment": "mine\u201d,\n"hands": [1, 1]}', "straight double quotes"),
        ('"comment": "mine\u201d}', "straight double quotes"),
        ('"comment": "the \u201cbest\u201d, yes", "hands" [1, 1]}', "expecting ':'"),
        ('"scores": [\u22125, 0]}', "a minus sign"),
        ('"scores":\xa0[5, 0]}', "a no-break space"),
        ('"scores": [5, 0]', "ends too soon"),
    ],
)
def test_broken_json_is_told_its_cause(typed, cure):
    assert cure in refusal("show", "-", stdin='{"game": "hextad", ' + typed)


def test_the_servers_word_for_an_option():
    assert "strict=false" in refusal("new", "hextad", "-o", "lenient=true")


def test_apply_prints_no_file_that_would_not_open():
    state = hexcore.new_game("hexomino", seed=1)
    position = json.dumps(json.loads(hexcore.dumps(state)) | {"scores": [1_000_000] * 2})
    move = max(state.legal_moves(), key=state.points)
    assert "does not open: scores" in refusal("apply", "-", move, stdin=position)
    assert max(hexcore.loads(run("apply", "-", move, "--record", stdin=position)[1]).scores) > 1_000_000


@pytest.mark.parametrize("width", [40, 60, 80])
def test_a_narrow_terminal_shortens_names_and_keeps_every_figure(width, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(width))
    headers = ["Agent", *"ABCDEFGH"]
    rows = [[f"mcts:exploration=1.0,nodes={n}", *(f"{n}.{i}%" for i in range(8))] for n in (500, 5000)]
    with mock.patch.object(sys.stdout, "isatty", lambda: True):
        print_columns(headers, rows, headers[1:], names=1)
    printed = capsys.readouterr().out
    assert max(map(len, printed.splitlines())) <= width and "mcts:ex..es=5000" in printed
    assert all(printed.split().count(figure) == 1 for row in rows for figure in row[1:])


def test_a_latin_1_locale():
    asked = "tournament", "hextol", "greedy:label=\u68cb\xe9", "random", "--rounds", 1
    with spawn(*asked, env=os.environ | {"PYTHONIOENCODING": "latin-1"}, encoding="latin-1") as process:
        out, err = process.communicate()
    assert (process.returncode, err) == (0, "") and "\\u68cb\xe9" in out


@pytest.mark.parametrize("command", [["engine"], ["new", "hextol"]])
@pytest.mark.parametrize("said", ["ugi\n", "position startpos\ngo nodes 5\n"])
def test_a_full_disk(command, said):
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    with (
        open("/dev/full", "w") as full,
        spawn(*command, stdin=subprocess.PIPE, stdout=full, env=buffered) as process,
    ):
        err = process.communicate(said)[1]
    assert (process.returncode, err.count("\n")) == (2, 1) and "No space left" in err


@pytest.mark.parametrize("module", ["click", "hexcore.native.game", "search.searcher", "rich.cells"])
def test_ctrl_c_while_it_starts(module):
    hook = f"event == 'import' and details[0] == {module!r} and signal.raise_signal({signal.SIGINT.value})"
    code = f"import signal, sys; sys.addaudithook(lambda event, details: {hook})"
    code += "; from cli.__main__ import run; run()"
    command = [sys.executable, "-c", code, "analyze", "examples/hextol.json", "--nodes", "5"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.stderr.strip() == "" and done.returncode == 130


def test_help_groups_the_commands():
    groups = run("--help")[1].split("\nFor ")[1:]
    assert [group.split()[0] for group in groups] == ["players:", "engine", "game", "researchers:"]
    assert "study" in groups[2] and "..." not in "".join(groups)
