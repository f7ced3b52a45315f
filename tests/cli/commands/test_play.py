import json
import re
from pathlib import Path

import pytest

import hexcore
from cli.typed_moves import read_move
from tests.cli.running import run
from tests.cli.terminal import CTRL_C, CTRL_D, on_terminal
from tests.hexcore.positions import SETUPS, deal, fields, load, played, random_game

HEXTAD = {"game": "hextad", "board": ["14@0,0:1,0"], "hands": [["03", "35"], ["22", "66"]]}
WEAK = ("--nodes", 2, "--seed", 1)


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("start.json").write_text(hexcore.dumps(load(HEXTAD).sample(1)))


def saved(name="hextad-1.json"):
    return hexcore.loads(Path(name).read_bytes())


def session(*lines, file="start.json"):
    status, out, err = run("play", "--resume", file, *WEAK, stdin="".join(f"{line}\n" for line in lines))
    assert (status, err) == (0, "")
    return out


@pytest.mark.parametrize("setup", SETUPS)
def test_a_whole_game(setup, monkeypatch):
    game, players, options = SETUPS[setup]
    if game.startswith("hext") and game != "hextad":
        options = {"max_pips": 4, "pool_size": 3}  # a short game with every phase

    def answer(prompt):
        state = saved("game.json")
        assert state.is_over() or state.to_move == 1
        return next(iter(state.legal_moves()), "")

    monkeypatch.setattr("builtins.input", answer)
    settings = [f"-o{name}={value}" for name, value in options.items()]
    status, out, _ = run(
        "play", game, "--players", players, *settings, "--seat", 1, "--save", "game.json", *WEAK
    )
    assert status == 0 and saved("game.json").is_over()
    assert out.endswith("hexsolve review game.json\n")
    assert not re.search(r"Seat \d plays (\S+\+|swap@)", out)


def test_mistakes_are_explained_and_asked_again():
    out = session(
        "66@0,1:0,2", "35@0,0:0,1", "nonsense", "hnit", "35@0,1:0,2+55", "reveal@1=22,66", "moves 66", "undo"
    )
    for words in (
        "66 is not in seat 0's hand",
        "0,0 is taken",
        "'nonsense' is not a move",
        "did you mean 'hint'?",
        "leave out the +tile",
        "66 is not in your hand",
        "no move to take back",
    ):
        assert words in out
    assert out.count("Your move:") == 9 and saved().history == []


def test_stray_bytes_are_only_a_mistake():
    status, out, _ = run("play", "start.json", *WEAK, stdin=b"\xff\x00\x1b[2J\n\xef\xbb\xbf35@0,1:0,2\r\n")
    assert status == 0 and "\x1b" not in out and saved().history[0].startswith("35@0,1:0,2")


@pytest.mark.parametrize(
    "line", ["35@0,1:0,2", "35 0,1 0,2", "53 @ 0, 2 : 0, 1", "3-5@0,1 0,2", "35 (0,1):(0,2)"]
)
def test_ways_to_type_a_move(line):
    assert read_move(line, load(HEXTAD)) == "35@0,1:0,2"


def test_in_a_battle_the_cells_are_enough():
    kinds = set()
    for state in random_game(deal("hextwar1", 1), 1):
        for move in state.legal_moves()[:1]:
            if move.kind in ("pawn", "step", "take"):
                kinds.add(move.kind)
                assert read_move(move.partition("@")[2].replace(":", " "), state) == move
    assert len(kinds) == 3


def test_the_engines_hand_is_never_shown():
    out = session("show", "moves", "35", "help", "show 35@0,1:0,2")
    assert "2 hidden tiles" in out and "scores 4: 1+3=4" in out and not re.search(r"\b(22|66)\b", out)


def test_a_hint_is_legal_and_plays_nothing():
    assert re.search(r"Hint: (\S+),", session("hint"))[1] in load(HEXTAD).legal_moves()
    assert saved().history == []


def test_undo_takes_back_the_reply_too_even_after_resuming():
    session("35@0,1:0,2")
    assert len(saved().history) == 2
    assert "You take back 35@0,1:0,2" in session("undo", file="hextad-1.json")
    assert saved().view(0) == saved("start.json").view(0)


def test_resuming_keeps_the_seat_and_the_strength():
    run("play", "hextad", "--seat", 1, *WEAK)
    before = saved()
    status, out, _ = run("play", "--resume", "hextad-1.json")
    assert status == 0 and "You are seat 1" in out
    assert saved() == before and saved().meta == {"play": {"seat": 1, "time": None, "nodes": 2}}


def test_no_other_file_is_replaced():
    start = Path("start.json").read_text()
    Path("hextad-1.json").write_text("mine")
    out = session("35@0,1:0,2", "save start.json", "save no/such/folder.json", "save my game.json")
    assert "already exists" in out and "cannot write it" in out and "--resume 'my game.json'" in out
    assert Path("start.json").read_text() == start and Path("hextad-1.json").read_text() == "mine"
    assert saved("my game.json") == saved("hextad-2.json")


def test_a_game_that_cannot_be_saved_is_printed(monkeypatch):
    def lose_the_folder(prompt):
        Path("folder").rename("gone")
        return "quit"

    Path("folder").mkdir()
    monkeypatch.setattr("builtins.input", lose_the_folder)
    status, out, err = run("play", "start.json", "--save", "folder/game.json", *WEAK)
    assert status == 2 and "cannot write it" in err
    assert hexcore.loads(out.partition("its record:")[2]) == saved("start.json")


def test_unknown_tiles_are_dealt_and_odd_meta_is_ignored():
    position = HEXTAD | {"hands": [["03", "35"], 7], "meta": {"play": {"seat": 9, "time": "long"}}}
    Path("table.json").write_text(json.dumps(position))
    assert "dealt at random" in session(file="table.json")
    assert saved().hands[0] == ["03", "35"] and len(saved().hands[1]) == 7


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ((), "name a game"),
        (("hextal",), "did you mean"),
        (("hextad", "--seat", 2), "seats 0 to 1"),
        (("hextad", "--save", "start.json"), "already exists"),
        (("hextol", "--resume", "start.json"), "is a game of hextad"),
        (("--resume", "start.json", "--players", 2), "keeps its own"),
        (("--resume", "missing.json"), "missing.json"),
        (("--resume", "-"), "needs a file"),
    ],
)
def test_bad_arguments(args, words):
    status, _, err = run("play", *args)
    assert status == 2 and words in err and err.count("\n") == 1
    assert [path.name for path in Path().iterdir()] == ["start.json"]


def test_ctrl_c_at_the_prompt_loses_nothing():
    with on_terminal("play", "start.json", *WEAK) as terminal:
        assert "\x1b[" in terminal.expect("Your move: ")
        terminal.type("35@9,9:9,8\n")
        terminal.expect("is illegal")
        terminal.type("35 0,1 0,2\n")
        terminal.expect("Seat 1 plays")
        terminal.expect("Your move: ")
        terminal.type("03@")
        terminal.expect("03@")
        terminal.wait_until_idle()
        terminal.type(CTRL_C)
        assert "Traceback" not in terminal.expect("hexsolve play --resume hextad-1.json")
        assert terminal.status() == 130
    assert len(saved().history) == 2


def test_ctrl_c_while_the_engine_thinks_loses_nothing():
    start = played("hextad", 1, 0)
    move = start.legal_moves()[0]
    Path("start.json").write_text(json.dumps(fields(start)))
    with on_terminal(
        "play", "start.json", "--seat", start.to_move, "--time", 1000, "--threads", 1
    ) as terminal:
        terminal.expect("Your move: ")
        terminal.type(move + "\n")
        terminal.expect("is thinking")
        terminal.type(CTRL_C)
        terminal.expect("--resume hextad-1.json")
        assert terminal.status() == 130
    assert len(saved().history) == 1
    with on_terminal("play", "--resume", "hextad-1.json", *WEAK) as terminal:
        terminal.expect(f"Seat {1 - start.to_move} plays")
        terminal.expect("Your move: ")
        terminal.type(CTRL_D)
        terminal.expect("Saved")
        assert terminal.status() == 0
    assert len(saved().history) == 2


@pytest.fixture
def quick_advice(monkeypatch):
    monkeypatch.setattr("cli.commands.play._HINT_SECONDS", 0.02)
    monkeypatch.setattr("search.coach._review.DEFAULT_SECONDS", 0.002)


@pytest.mark.usefixtures("quick_advice")
def test_why_explains_the_hint_and_eval_weighs_a_move_without_playing_it():
    out = session("hint", "why", "eval 03 2,0 3,0", "eval", "eval 66@2,0:3,0", "review")
    hint = re.search(r"Hint: (\S+),", out)[1]
    assert f"\n{hint}\n  Scores" in out and "03@2,0:3,0 (asked)" in out
    for words in ("eval needs a move", "66 is not in seat 0's hand", "waits for the end"):
        assert words in out
    assert saved().history == []


@pytest.mark.usefixtures("quick_advice")
def test_why_tells_of_the_engines_move_without_its_hand():
    out = session("35@0,1:0,2", "why")
    told = out[out.index("Seat 1 played") :].split("\n\n")[0]
    assert "Scores" in told and "Sets up" not in told


@pytest.mark.usefixtures("quick_advice")
@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ("hextol", "none in a hand fits"),
        ("hextup", "joined every value"),
        ("hextwar1", "had no (pawn|step)"),
        ("hexomino", "or in the bag"),
        ("heptalion", "outlasted"),
    ],
)
def test_the_end_says_why_and_offers_a_review(setup, cause):
    state = played(setup, 1, 1000)
    ending = state.at(len(state.history) - 2)
    for entry in state.history[-2:]:
        ending.play(entry)
    Path("over.json").write_text(hexcore.dumps(ending, record=True))
    out = session("review", file="over.json")
    assert re.search(f"The game is over: .*{cause}", out) and "Type review" in out and "Verdict" in out


@pytest.mark.parametrize("setup", ["hextad", "hextvi", "hexomino"])
def test_the_end_says_how_the_hands_changed_the_scores(setup):
    state = next(
        s for s in (played(setup, seed, 1000) for seed in range(500)) if setup == "hextad" or any(s.hands)
    )
    Path("over.json").write_text(hexcore.dumps(state))
    out = session(file="over.json")
    pips = [sum(int(digit) for tile in hand for digit in tile) for hand in state.hands]
    for seat, score in enumerate(state.scores):
        change = -pips[seat] if setup == "hexomino" else pips[1 - seat]
        words = rf"Seat {seat} scored {score} in play and \w+ {abs(change)} .* makes {score + change}\."
        assert bool(re.search(words, out)) == bool(change)
    assert ("The hands changed no score." in out) == (not any(pips))
