import json
import pickle
import re
from collections import defaultdict

import pytest

import hexcore
import search
from search.agents import Forfeit, parse_spec
from search.agents._outside import check_move
from search.tournament._referee import Referee
from tests.search.tournament.helpers import ENGINE, descendants, function, plan_of, played, program


def views_due(records, label):
    """What that agent's seat could see at each of its turns."""
    for record in records:
        state = hexcore.loads(json.dumps(record | {"moves": []}))
        for move in record["moves"]:
            if record["meta"]["agents"][state.to_move] == label:
                yield state.view(state.to_move), state.copy()
            state.play(move)


def hidden_tiles(state):
    """Worked out from the full listing, without `view`."""
    fields = json.loads(hexcore.dumps(state))
    others = [tile for seat, hand in enumerate(state.hands) if seat != state.to_move for tile in hand]
    deducible = len(fields["boneyard"]) == 0 or not others
    return set() if deducible else {*others, *fields["boneyard"]}


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (" MCTS: Nodes = 500 , time=.5,", {"nodes": 500, "time": 0.5}),
        ("python:path=Bob's a,b.py,name=f,label=x", {"path": "Bob's a,b.py", "name": "f"}),
        ("ugi:cmd=a 'b c,depth=1' $HOME;x,depth=2", {"cmd": ["a", "b c,depth=1", "$HOME;x"], "depth": 2}),
        (
            "ugi:cmd=a --set=1,2,option.Move Overhead=5",
            {"cmd": ["a", "--set=1,2"], "option.Move Overhead": "5"},
        ),
    ],
)
def test_agents_as_typed(text, options):
    assert parse_spec(text).options == options


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("raises", r"crashed: RuntimeError: out of ideas \(sample_agents.py, line \d+\)"),
        ("exits", "crashed: exit status 3"),
        ("dies", "crashed: signal 9"),
        ("stalls", "timeout: no bestmove within 0.1 s"),
        ("illegal", "illegal move: 00@50,50:51,50 is illegal"),
        ("nothing", "illegal move: 'none' is not a move"),
        ("picks_its_draw", "illegal move: .* names the tile to draw"),
    ],
)
def test_a_faulty_function_forfeits(name, reason):
    before, timeout = descendants(), 0.1 if name == "stalls" else 60
    records, report = played(plan_of("hextol", [function(name) + ",startup=60", "random"], timeout=timeout))
    for seat, record in enumerate(records):
        result = record["meta"]["result"]
        assert (result["winners"], result["forfeit"]["seat"]) == ([1 - seat], seat)
        assert re.match(reason, result["forfeit"]["reason"])
        assert hexcore.loads(json.dumps(record)).to_move == seat
    assert [(each.score, each.forfeits) for each in report.standings] == [(1, 0), (0, 2)]
    assert set(descendants()) <= set(before)


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("read a; read b; read c; echo no licence >&2; exit 4", "crashed: exit status 4: no licence"),
        ("sleep 600", "timeout: no readyok"),
        ("echo readyok; sleep 600", "timeout: no bestmove"),
        ("echo readyok; yes", "timeout: no bestmove"),
        ("echo readyok; cat /dev/zero", "timeout: no bestmove"),
        (r"printf 'readyok\n\377\r\nbestmove \033[2J\r\n'; sleep 600", "illegal move"),
    ],
)
def test_a_faulty_program_forfeits(script, reason):
    agent = program("sh", "-c", rf"printf 'ugiok\r\nreadyok\r\nreadyok\r\n'; {script}") + ",startup=60"
    for record in played(plan_of("hextol", [agent, "random"], timeout=0.1 if "timeout" in reason else 60))[0]:
        recorded = record["meta"]["result"]["forfeit"]["reason"]
        assert recorded.startswith(reason) and recorded.isprintable()


def test_a_forfeit_costs_one_game_and_printing_costs_none():
    records = played(plan_of("hextol", [function("raises_in_seat_0"), function("chatty")], 2))[0]
    assert ["forfeit" in record["meta"]["result"] for record in records] == [True, False, True, False]


def test_a_forfeit_loses_for_every_copy_of_the_agent():
    report = played(plan_of("heptalion", [function("passes"), "random"], players=3))[1]
    assert [(each.agent, each.score) for each in report.standings] == [("random", 1), ("passes", 0)]


def test_a_pass_that_play_would_ignore_is_illegal():

    state = hexcore.new_game("heptalion", players=4, seed=1)
    while not state.position.excused:
        state.play(state.legal_moves()[0])
    with pytest.raises(Forfeit, match="illegal"):
        check_move(state.view(state.to_move), "pass")


def test_a_function_gets_no_hidden_tile_and_never_the_same_deal_twice(tmp_path, monkeypatch):
    monkeypatch.setenv("SPY", str(tmp_path / "notes"))
    records = played(plan_of("hexomino", [function("spy"), "random"], 3))[0]
    assert any(move.startswith("swap@") for record in records for move in record["moves"])
    due = dict(views_due(records, "spy"))
    seats, count = defaultdict(set), 0
    with open(tmp_path / "notes", "rb") as notes:
        while notes.peek(1):
            process, states = pickle.load(notes)
            seats[process].add(states[0].to_move)
            count += 1
            for state in states:
                assert not state.history and state.meta is None
                assert not hidden_tiles(due[state]) & set(re.findall(r'"(\d+)"', hexcore.dumps(state)))
    assert count >= len(due) > 100
    assert sorted(seats.values(), key=min) == [{0}, {1}]


@pytest.mark.parametrize("game", ["hextol", "hexomino"])
def test_protocol_text_holds_no_hidden_tile(tmp_path, game):
    heard = tmp_path / "heard"
    agent = program("sh", "-c", 'tee -a "$0" | "$@"', heard, *ENGINE) + ",nodes=5,option.Hash=8,label=ours"
    records, report = played(plan_of(game, [agent, "random"], 3))
    assert not any(each.forfeits for each in report.standings)
    assert game != "hexomino" or any(move.startswith("swap@") for each in records for move in each["moves"])
    due, positions = dict(views_due(records, "ours")), 0
    for line in heard.read_text().splitlines():
        if line.startswith("position fen "):
            view = hexcore.loads(line.removeprefix("position fen "))
            assert not view.history and "+" not in line and "swap" not in line
            assert not hidden_tiles(due[view]) & set(re.findall(r'"(\d+)"', line))
            positions += 1
        else:
            assert re.fullmatch(
                r"ugi|isready|uginewgame|go nodes 5|quit|setoption name (Hash|Seed) value \d+", line
            )
    assert positions >= len(due) > 30


def test_an_outside_seed_owes_nothing_to_the_deal(tmp_path):
    def seeds_sent(seed):
        log = tmp_path / f"{seed}.log"
        played(plan_of("hextol", [f"{function('any_move')},log={log}", "random"], 2, seed=seed))
        return re.findall(r"sent: setoption name Seed value (\d+)", log.read_text())

    sent = seeds_sent(1)
    assert len(set(sent)) == 4
    assert sent == seeds_sent(2)


def test_outside_games_do_not_depend_on_what_the_process_played_before():

    plan = plan_of("hextol", [program(*ENGINE) + ",nodes=10", function("any_move")], 3)
    with Referee(plan) as referee:
        alone, after_others = referee.play(range(4, 5)), referee.play(range(0, 5, 2))
    assert alone.records == after_others.records[-1:]
    assert alone.outcomes[0].forfeit is None


@pytest.mark.parametrize("file", ["pooled.py", "my agent.v2.py", "random.txt"])
def test_a_function_may_spawn_a_pool(tmp_path, file):
    (tmp_path / file).write_text(
        "import multiprocessing\n"
        "def square(n):\n    return n * n\n"
        "def choose(view):\n"
        "    with multiprocessing.get_context('spawn').Pool(1) as pool:\n"
        "        raise RuntimeError(pool.map(square, [3]))\n"
    )
    with Referee(plan_of("hextol", [f"python:path={tmp_path / file},name=choose", "random"])) as referee:
        assert "RuntimeError: [9]" in referee.play(range(1)).outcomes[0].forfeit[1]


def test_a_function_may_import_its_neighbours(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tactics.py").write_text("def choose(view):\n    return view.legal_moves()[0]\n")
    for name in "search.py", "hexcore.py":
        (tmp_path / name).write_text("raise SystemExit('not this one')\n")
    (tmp_path / "mine.py").write_text("import search\nfrom tactics import choose\n")
    report = played(plan_of("hextol", ["python:path=mine.py,name=choose", "random"]))[1]
    assert [each.first_forfeit for each in report.standings] == [None, None]


@pytest.mark.parametrize("agent", [function("any_move"), program(*ENGINE) + ",nodes=20,label=any_move"])
@pytest.mark.parametrize("history", [True, False])
def test_an_agent_is_sent_its_seats_record_only_if_it_asks(agent, history, tmp_path):
    log = tmp_path / "log"
    spec = f"{agent},log={log}" + ",history=true" * history
    records, report = played(plan_of("hexomino", [spec, "random"]))
    assert not any(each.forfeits for each in report.standings)
    sent = re.findall(r"position fen (.*)", log.read_text())
    due = [truth.view(truth.to_move, history=history) for _, truth in views_due(records, "any_move")]
    assert sent == [hexcore.dumps(view, record=history, one_line=True) for view in due]
    for view in map(hexcore.loads, sent):
        theirs = [entry for ply, entry in enumerate(view.history) if view.at(ply).to_move != view.to_move]
        assert not any("+" in entry or "swap@" in entry for entry in theirs)
    assert any('"moves"' in line for line in sent) == history


def test_a_searching_agent_gets_its_seats_record_and_nothing_hidden(monkeypatch):
    given, analyze = [], search.Searcher.analyze

    def noting(self, view, **limits):
        given.append(hexcore.dumps(view, record=True))
        return analyze(self, view, **limits)

    monkeypatch.setattr(search.Searcher, "analyze", noting)
    records, _ = played(plan_of("hexomino", ["mcts:nodes=5,label=it", "random"]))
    due = [truth.view(truth.to_move, history=True) for _, truth in views_due(records, "it")]
    assert given == [hexcore.dumps(view, record=True) for view in due]
