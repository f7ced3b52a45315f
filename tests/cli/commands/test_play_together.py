"""Levels, several people at one terminal, and moves taken back."""

import re
from pathlib import Path

import pytest

import hexcore
import search
from hexcore.teaching import how_to_play, move_in_words
from tests.cli.running import run
from tests.cli.terminal import on_terminal
from tests.hexcore.positions import SETUPS, deal, played


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved():
    return hexcore.loads(Path("game.json").read_bytes())


def play(state, *args, lines=()):
    Path("start.json").write_text(hexcore.dumps(state, record=True))
    status, out, err = run("play", "start.json", "--save", "game.json", *args, stdin="\n".join([*lines, ""]))
    assert (status, err) == (0, "")
    return out


def test_a_level_plays_as_in_python_tells_its_move_in_words_and_is_resumed():
    state = deal("hextad", 1)
    out = play(state, "--seat", 1 - state.to_move, "--level", 3, "--seed", 5)
    move = search.choose(state, 3, 5)
    assert f"Seat {state.to_move} plays {move}: it {move_in_words(state.position, move)}." in out
    run("play", "--resume", "game.json")
    assert saved().meta["play"]["level"] == 3
    run("play", "--resume", "game.json", "--nodes", 5)
    assert "level" not in saved().meta["play"]


def test_rules_gives_the_text_of_the_page():
    state = deal("hexomino-colours", 1)
    out = " ".join(play(state, "--seat", state.to_move, lines=["rules"]).split())
    for lesson in how_to_play(state.position.rules):
        assert lesson.text.replace("-", "").replace(" ", "") in out.replace("-", "").replace(" ", "")


def test_a_hand_is_shown_only_once_its_player_is_ready():
    state = hexcore.new_game("hexomino", 3, 1)
    first, move = state.to_move, state.legal_moves()[0]
    second = (first + 2) % 3
    out = play(state, "--seat", f"{first},{second}", "--level", 1, lines=["moves", "", move, "hint", ""])
    _, refused, own, still_covered, theirs = out.split("press Enter once nobody else can see the screen: ")
    assert not re.search(r"\d{3}", refused + still_covered)
    assert f"Seat {first}, your move" in own and " ".join(state.hands[first]) in own
    assert f"Seat {second}, your move" in theirs and " ".join(state.hands[second]) in theirs
    assert own.count("hidden tiles") == theirs.count("hidden tiles") == 2
    assert saved().history[0].partition("+")[2] not in own + theirs
    assert saved().meta["play"]["seats"] == sorted([first, second])
    assert "People have seats" in run("play", "--resume", "game.json")[1]


def test_open_hands_need_no_cover():
    state = deal("heptalion", 1)
    out = play(state, "--seat", "0,1", lines=[state.legal_moves()[0]])
    assert "Seat 1, your move" in out and "nobody else" not in out


def test_the_screen_is_cleared_between_two_people():
    state = deal("hextad", 1)
    Path("start.json").write_text(hexcore.dumps(state))
    with on_terminal("play", "start.json", "--seat", "0,1") as terminal:
        terminal.expect("see the screen: ")
        terminal.type("\n")
        terminal.expect("your move: ")
        terminal.type(state.legal_moves()[0] + "\n")
        assert "\x1b[2J\x1b[3J" in terminal.expect(f"Seat {1 - state.to_move}, press Enter")


def test_a_move_taken_back_does_not_bring_the_same_draw():
    state = played("hextad", 1, 4)
    seat, move = state.to_move, state.legal_moves()[0]
    out = play(state, "--seat", seat, "--level", 1, "--seed", 1, lines=[move, "undo"] * 6)
    assert len(set(re.findall(r"and get (\d\d)", out))) > 2 and "dealt afresh" in out
    assert saved().view(seat) == state.view(seat) and saved().hands != state.hands
    assert [entry.partition("+")[0] for entry in saved().history[:4]] == [e[:-3] for e in state.history]


@pytest.mark.parametrize("people", ["1", "0,1"])
@pytest.mark.parametrize("setup", ["hextup", "hextwar1", "hexomino-colours", "heptalion-3", "heptalion-4"])
def test_a_game_with_moves_taken_back_is_saved_resumed_and_ended(setup, people, monkeypatch):
    game, players, options = SETUPS[setup]
    options = {"max_pips": 4, "pool_size": 3} if game.startswith("hext") else options
    asked = iter(range(1, 10**4))

    def answer(prompt):
        state, number = saved(), next(asked)
        if "press Enter" in prompt:
            return ""
        assert state.to_move in map(int, people.split(","))
        return "quit" if number == 9 else "undo" if number in (5, 6, 11, 12) else state.legal_moves()[0]

    monkeypatch.setattr("builtins.input", answer)
    play(hexcore.new_game(game, players, 1, **options), "--seat", people, "--level", 1)
    status, out, _ = run("play", "--resume", "game.json")
    assert status == 0 and saved().result() and not saved().warnings()
    assert out.endswith("hexsolve review game.json\n") and len(list(Path().iterdir())) == 2


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (("--level", 3, "--time", 1), "leave out --level or --time"),
        (("--level", 3, "--nodes", 1), "leave out --level or --nodes"),
        (("--level", 11), "1<=x<=10"),
        (("--seat", "0,0"), "named twice"),
        (("--seat", "0,2"), "seats 0 to 1"),
        (("--seat", "-1"), "seats 0 to 1"),
        (("--seat", "me"), "as in 0,2"),
    ],
)
def test_bad_arguments(args, words):
    status, _, err = run("play", "hextol", *args)
    assert status == 2 and words in err and err.count("\n") == 1 and not list(Path().iterdir())
