import subprocess

import pytest

import hexcore
import search
from search.agents._engine import _read_limits
from search.evaluation._choice import _shipped_network
from tests.cli.running import run, spawn

START = hexcore.new_game("hextol", seed=1)


def position(state, *moves):
    return " ".join(["position fen", hexcore.dumps(state, one_line=True), *["moves"] * bool(moves), *moves])


def replies(*lines, ending="\n"):
    status, out, err = run("engine", stdin=ending.join(lines) + ending)
    assert (status, err) == (0, "")
    return out.splitlines()


def test_the_greeting_as_windows_sends_it():
    lines = replies("\ufeffugi", "", " isready ", "quit", "isready", ending="\r\n")
    assert lines[0].startswith("id name hexsolve ")
    assert any(line.startswith("option name Threads type spin") for line in lines)
    assert lines[-2:] == ["ugiok", "readyok"]


def test_isready_loads_what_go_needs_and_changes_no_answer():
    lines = "setoption name Seed value 4", position(hexcore.new_game("hextad", seed=1))
    _shipped_network.cache_clear()
    assert replies(*lines, "isready") == ["readyok"]
    loaded = _shipped_network.cache_info().misses
    assert replies(*lines, "isready", "go nodes 300")[-1] == replies(*lines, "go nodes 300")[-1]
    assert _shipped_network.cache_info().misses == loaded == 1


def test_options_and_limits_reach_the_search():
    options = "setoption name Seed value 4", "setoption name searcher value MCTS", "uginewgame"
    *_, info, best = replies(*options, position(START), "go nodes 300")
    found = search.analyze(START, nodes=300, searcher="mcts", seed=4, top=1)
    assert best == f"bestmove {found.best_move}"
    assert f" nodes {found.nodes} " in info


@pytest.mark.parametrize(
    "limit", ["movetime 10", "depth 0", "depth 1", "p1time 200 p2time 200 p1inc 0 p2inc 0", "infinite"]
)
def test_each_go_gets_one_legal_move(limit):
    answers = [line for line in replies(position(START), f"go {limit}", f"go {limit}") if "info" not in line]
    assert len(answers) == 2
    assert all(answer.removeprefix("bestmove ") in START.legal_moves() for answer in answers)


def test_the_movers_clock_sets_the_time():
    words = ["p1time", "20000", "p2time", "100", "p1inc", "500", "p2inc", "500"]
    ample, scant = (_read_limits(words, seat, 0.01) for seat in (0, 1))
    assert 1 < ample["time"] < 1.5 < ample["longest"] < 6
    assert scant["time"] <= scant["longest"] < 0.03
    assert _read_limits([*words, "movetime", "200"], 0, 0.01) == {"time": 0.2, "longest": 0.2}


def test_the_move_overhead_is_an_option():
    assert "option name MoveOverhead type spin default 10 min 0 max 10000" in replies("ugi")
    assert replies("setoption name MoveOverhead value 50") == []
    assert "MoveOverhead must be from 0" in replies("setoption name moveoverhead value -1")[0]


@pytest.mark.parametrize("game", ["hextol", "heptalion", "hextwar1"])
def test_queries_follow_the_moves(game):
    start = hexcore.new_game(game, seed=2)
    start.comment = "} moves {"
    end = start.copy()
    while not end.is_over():
        end.play(end.legal_moves()[0])
    asked = "query gameover", "query result"
    result = {(0,): "p1win", (1,): "p2win", (0, 1): "draw"}[tuple(end.result().winners)]
    expected = [str(start.to_move == 0).lower(), "false", "none", "true", result]
    heard = replies(position(start), "query p1turn", *asked, position(start, *end.history), *asked, "go")
    assert heard == [*(f"response {answer}" for answer in expected), "bestmove none"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("position startpos pass", "write moves"),
        ("position", "position fen JSON"),
        ("position fen {", "broken JSON"),
        ("position fen " + " " * 3_000_000 + "{}", "position fen JSON"),
        (position(START, "pass"), "illegal"),
        (position(START) + " pass", "write moves"),
        (position(hexcore.new_game("heptalion", players=3, seed=1)), "UGI is for two seats"),
        (position(START.view(1 - START.to_move)), "its hand is a count"),
    ],
    ids=range(8),
)
def test_a_bad_position_is_never_replaced_by_the_last(line, message):
    heard = replies(position(START), line, "go nodes 1")
    assert heard[0].startswith("info string error: ") and message in heard[0]
    assert heard[-1] == "bestmove none"


@pytest.mark.parametrize(
    "line",
    [
        "castle",
        "go nodes",
        "go nodes x",
        "go nodes -1",
        "query why",
        "setoption",
        "setoption name Hash value 0",
    ],
)
def test_a_bad_command_is_answered_and_the_engine_goes_on(line):
    heard = replies(position(START), line, "stop", "isready")
    assert heard[0].startswith("info string error: ")
    assert heard[1:] == [
        *{"go": ["bestmove none"], "query": ["response none"]}.get(line.split()[0], []),
        "readyok",
    ]


def test_it_listens_while_it_searches():
    with spawn("engine", stdin=subprocess.PIPE) as engine:

        def ask(text):
            print(text, file=engine.stdin, flush=True)
            return next(line for line in engine.stdout if not line.startswith("info")).split()

        try:
            assert ask(f"{position(START)}\ngo infinite\nisready") == ["readyok"]
            assert ask("stop")[1] in START.legal_moves()
            assert ask("go movetime 9999999\nquit")[0] == "bestmove"
            assert engine.wait(90) == 0
        finally:
            engine.kill()


def test_startpos_is_the_deal_of_the_game_and_seed():
    start = hexcore.new_game("hextad", seed=7)
    options = "setoption name Game value Hextad", "setoption name Seed value 7", "uginewgame"
    move = replies(*options, "position startpos", "go nodes 5")[-1].removeprefix("bestmove ")
    start.play(move)
    reply = replies(*options, f"position startpos moves {move}", "go nodes 5")[-1]
    assert reply.removeprefix("bestmove ") in start.legal_moves()


@pytest.mark.parametrize("start", ["startpos", "fen {}"])
def test_a_referee_that_only_asks_comes_to_an_end(start):
    """As cutegames does: it knows no rules, and sends the whole game before each question."""
    with spawn("engine", stdin=subprocess.PIPE) as engine:

        def ask(text):
            print(
                f"position {start}{' moves ' * bool(moves)}{' '.join(moves)}\n{text}",
                file=engine.stdin,
                flush=True,
            )
            return next(line for line in engine.stdout if not line.startswith("info")).split()[1]

        moves = []
        while ask("query gameover") != "true":
            moves.append(ask("go nodes 5"))
            assert moves[-1] != "none"
        assert (ask("query result") == "none") == (not moves) == (start != "startpos")
        engine.stdin.close()


@pytest.mark.parametrize("ending", ["stop", "quit"])
def test_it_still_listens_after_a_second_go(ending):
    with spawn("engine", stdin=subprocess.PIPE) as engine:
        try:
            answers = (line.split()[0] for line in engine.stdout if not line.startswith("info"))
            long = "go movetime 9999999"
            print(f"{position(START)}\n{long}\n{long}\ngo nodes x\nisready", file=engine.stdin, flush=True)
            assert next(answers) == "readyok"
            print(ending, file=engine.stdin, flush=True)
            assert [next(answers) for _ in range(3)] == ["bestmove"] * 3
        finally:
            engine.kill()
