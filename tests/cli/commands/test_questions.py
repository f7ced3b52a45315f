"""`--all`, `--csv`, `--move` and `--explain`."""

import csv
import io
import json
import subprocess

import pytest

import hexcore
from tests.cli.running import refusal, run, spawn
from tests.hexcore.positions import deal, played

QUICK = ("--nodes", 60, "--seed", 1)


def line(state):
    return hexcore.dumps(state, record=True, one_line=True)


LINES = [line(played("hextol", 1, 3)), line(played("hextad", 2, 2)), line(played("heptalion", 3, 12))]


def answers(*args, stdin):
    status, out, _ = run(*args, "-", *QUICK, "--json", stdin=stdin)
    return status, [json.loads(each) | {"seconds": 0} for each in out.splitlines()]


@pytest.mark.parametrize("command", ["analyze", "review"])
def test_each_line_gets_the_answer_that_it_would_alone(command):
    alone = [answers(command, stdin=each)[1][0] for each in LINES]
    assert answers(command, "--all", stdin="\n".join(LINES)) == (0, alone)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it(encoding):
    saved = ("\r\n" + "\r\n\r\n".join(LINES) + "\r\n").encode(encoding)
    assert answers("analyze", "--all", stdin=saved) == answers("analyze", "--all", stdin="\n".join(LINES))


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("{oops", "broken JSON"),
        ('{"game": "chess", "hands": []}', "chess"),
        ('{"game": "hextol", "board": ["00@0,0:1,0"], "hands": [7, 7]}', "is a count"),
        ('{"comment": "' + "x" * 3_000_000 + '"}', "1 MiB"),
    ],
    ids=lambda each: each[:12],
)
def test_a_bad_line_is_reported_in_its_place(bad, cause):
    file = "\n".join([LINES[0], bad, LINES[1]])
    status, (first, second, third) = answers("analyze", "--all", stdin=file)
    assert status == 2 and first["best_move"] and third["best_move"]
    assert second["line"] == 2 and cause in second["error"]
    _, out, err = run("analyze", "-", "--all", *QUICK, stdin=file)
    assert out.index("Line 2") < out.index(cause) < out.index("Line 3") and "1 of 3 lines" in err
    rows = list(csv.DictReader(io.StringIO(run("analyze", "-", "--all", "--csv", *QUICK, stdin=file)[1])))
    assert [row["line"] for row in rows if cause in row["problem"]] == ["2"]


def test_an_answer_comes_before_the_next_line_is_read():
    with spawn("analyze", "-", "--all", "--json", *QUICK, stdin=subprocess.PIPE) as process:
        for each in LINES:
            print(each, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["best_move"]
        process.stdin.close()
        assert process.wait(60) == 0


@pytest.mark.parametrize("comment", ["=1+1", "+A1", "-2", "@SUM(A1)", " =cmd", 'a,"b"c\x1b'])
@pytest.mark.parametrize("command", ["analyze", "review"])
def test_a_comment_stays_text_in_csv(command, comment):
    state = played("hextad", 1, 2)
    state.comment = comment
    status, out, _ = run(command, "-", "--csv", *QUICK, stdin=line(state))
    rows, (_, [found]) = list(csv.DictReader(io.StringIO(out))), answers(command, stdin=line(state))
    assert status == 0 and len(out.splitlines()) == 1 + len(rows)
    assert [(row["move"], float(row["win"])) for row in rows] == [
        (m["move"], m["win"]) for m in found["moves"]
    ]
    assert {row["comment"] for row in rows} == {"'" * (comment[0] != "a") + repr(comment)[1:-1]}


def test_what_cannot_go_together_is_refused(tmp_path):
    assert "--game" in refusal("analyze", "-", "--all", "--game", 1, stdin=LINES[0])
    assert "--csv" in refusal("review", "-", "--json", "--csv", stdin=LINES[0])
    assert "--svg" in refusal("analyze", "-", "--all", "--svg", tmp_path / "a.svg", stdin=LINES[0])
    assert "empty" in refusal("analyze", "-", "--all", stdin="\n")
    assert "each line" in refusal("analyze", "-", "--all", stdin=hexcore.dumps(deal("hextol", 1)))
    assert "none.npz" in refusal("analyze", "-", "--all", "--evaluator", "none.npz", stdin=LINES[0])


def test_moves_are_asked_for_and_explained():
    state = played("hextad", 2, 2)
    asked = state.legal_moves()[:2]
    options = ("--top", 1, "--explain", "--move", asked[0], "--move", asked[1])
    _, [found] = answers("analyze", *options, stdin=line(state))
    assert {row["move"] for row in found["moves"] if row["asked"]} == set(asked)
    out = run("analyze", "-", *QUICK, *options, stdin=line(state))[1]
    assert all(sentence in out for row in found["moves"] for sentence in row["why"] + found["notes"])
    assert "why" not in answers("analyze", stdin=line(state))[1][0]["moves"][0]
    assert "not in" in refusal("analyze", "-", "--move", "99@0,0:1,0", stdin=line(state))


def test_a_hand_that_the_mover_may_not_see_is_said_to_be_ignored():
    state = deal("hextol", 1)
    others = state.view(state.to_move), hexcore.new_game("hextol", seed=1, open_hands=True)
    outs = [run("analyze", "-", *QUICK, stdin=line(each))[1] for each in (state, *others)]
    assert ["ignored" in out and "open_hands" in out for out in outs] == [True, False, False]


@pytest.mark.parametrize("comment", ["a;=1+1;b", "a\t@b", "a\r\n -1", 'a;"=1+1";b', "\xa0+1"])
@pytest.mark.parametrize("separator", ",;\t")
def test_no_spreadsheet_finds_a_formula_in_a_comment(comment, separator):
    cells = csv.reader(io.StringIO(table_with(comment)), delimiter=separator)
    assert not [cell for row in cells for cell in row if cell.lstrip().startswith(tuple("=+-@"))]


def test_a_comment_keeps_its_lines_and_spaces_but_no_terminal_codes():
    [row] = csv.DictReader(io.StringIO(table_with("one\r\ntwo\xa0three\x1b")))
    assert row["comment"] == "one\ntwo\xa0three\\x1b"


def table_with(comment):
    state = hexcore.new_game("heptalion", seed=1)
    state.comment = comment
    return run("analyze", "-", "--nodes", 5, "--top", 1, "--csv", stdin=hexcore.dumps(state))[1]


@pytest.mark.parametrize("game", hexcore.GAMES)
def test_there_are_columns_for_a_tie_only_where_one_can_happen(game):
    state = hexcore.new_game(game, seed=1)
    has_columns = " Tie " in run("analyze", "-", "--nodes", 5, stdin=hexcore.dumps(state))[1]
    assert has_columns == (game not in ("hextwar1", "hextwar2", "heptalion"))
