"""Matches against a revision. Nothing here installs one."""

import json
import random
import re
import subprocess
import sys

import click
import pytest

import hexcore
from benchmarks import revisions
from benchmarks.referee import OURS, THEIRS, Game, Rules, lineups, play_round
from benchmarks.sides import Player, Side
from benchmarks.summary import summary
from tests.cli.running import ROOT


def matches(line):
    command = [sys.executable, "-m", "benchmarks.matches", *line.split()]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


class RandomPlayer:
    """Stands in for a process, and keeps each record that it is sent."""

    side = Side("random", 1, {})

    def __init__(self):
        self.records, self._seats, self._rng = [], {}, random.Random(1)

    def ask(self, seat=None, deal=None, moves=None, **_):
        if deal:
            self._seats[seat] = hexcore.loads(deal), (sent := [])
            self.records.append((seat, json.loads(deal), sent))
        if moves is None:
            return {}
        record, sent = self._seats[seat]
        sent += moves
        for move in moves:
            record.play(move)
        assert record.to_move == seat
        return {"move": self._rng.choice(record.legal_moves()), "seconds": 0}


def test_the_working_tree_plays_itself():
    done = matches("--against . --game hextad --game heptalion --time 0.001 --rounds 2 --jobs 1")
    assert (done.returncode, done.stderr) == (0, "")
    hextad, heptalion = done.stdout.splitlines()
    for line in (hextad, heptalion):
        assert sum(map(int, re.search(r"2 rounds .* \+(\d) =(\d) -(\d) ", line).groups())) == 4
    assert "margin" in hextad
    assert "margin" not in heptalion


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("--against no-such-commit", "is not a commit"),
        ("--against . --game hextol --players 3", "hextol"),
        ("--against . --game hextol --jobs 1 --set no_such_setting=1", "our side crashed"),
        ("--against . --game hextol --jobs 1 --their-set no_such_setting=1", "their side crashed"),
    ],
)
def test_a_failure_gets_one_line(line, words):
    done = matches(line)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert words in done.stderr


def test_an_illegal_move_stops_the_round():
    player = RandomPlayer()
    player.ask = lambda **_: {"move": "pass"}
    with pytest.raises(click.ClickException, match="random played pass, which is illegal"):
        play_round([player, player], Rules("hextad", 2, {}), 1, 0)


def test_a_player_that_is_killed_is_reported():
    player = Player(Side("ours", 1, {}))
    player.kill()
    with pytest.raises(click.ClickException, match="ours crashed: status -9"):
        player.ask(forget=True)
    player.close()


@pytest.mark.parametrize(
    ("game", "seats"), [*((game, 2) for game in hexcore.GAMES), ("hexomino", 3), ("heptalion", 4)]
)
def test_a_seat_is_sent_no_hidden_tile(game, seats):
    player = RandomPlayer()
    play_round([player, player], Rules(game, seats, {"open_hands": False}), 1, 0)
    assert len(player.records) == seats * len(lineups(seats))
    if (game, seats) == ("hexomino", 2):
        assert any("swap" in sent for *_, sent in player.records)
    for seat, deal, sent in player.records:
        assert not {"boneyard", "boneyards"} & deal.keys()
        if (game, seats) != ("heptalion", 2):  # where each hand follows from the other
            assert [isinstance(hand, list) for hand in deal["hands"]] == [n == seat for n in range(seats)]
        replay = hexcore.loads(json.dumps(deal))
        for entry in sent:
            assert replay.to_move == seat or not ("+" in entry or entry.startswith("swap@"))
            replay.play(entry)


def test_each_side_sits_alone_in_each_seat():
    assert lineups(2) == [(OURS, THEIRS), (THEIRS, OURS)]
    assert set(lineups(3)) == {(0, 1, 1), (1, 0, 1), (1, 1, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)}


def test_the_figures():
    def game(lineup, scores):
        winners = [seat for seat, score in enumerate(scores) if score == max(scores)]
        return Game(lineup, hexcore.Result(scores, winners), ([0.01], [0.02, 0.04]))

    first = [game((OURS, THEIRS), [9, 1]), game((THEIRS, OURS), [5, 5])]
    second = [game((OURS, THEIRS), [3, 1]), game((THEIRS, OURS), [7, 5])]
    assert summary([first, second], has_points=True) == (
        "   2 rounds   62.5% (38.0% to 87.0%)  +2 =1 -1  margin +2.00 (-1.92 to +5.92)  "
        "ms a move: ours 10.0, theirs 30.0"
    )
    alone = [game((OURS, THEIRS, THEIRS), [5, 5, 1]), game((THEIRS, THEIRS, OURS), [1, 2, 3])]
    assert "alone 75.0% ± 0.0%" in summary([[*alone, game((THEIRS, OURS, OURS), [9, 1, 1])]] * 2, False)


def test_only_a_complete_install_is_reused(tmp_path, monkeypatch):
    installs = []

    def install(commit, folder, lock):
        installs.append(commit)
        (folder / "venv/bin").mkdir(parents=True)  # fails on what an earlier try left behind
        (folder / "venv/bin/python").touch()
        if len(installs) == 1:
            raise KeyboardInterrupt

    monkeypatch.setattr(revisions, "REVISIONS", tmp_path)
    monkeypatch.setattr(revisions, "_install", install)
    with pytest.raises(KeyboardInterrupt):
        revisions.python_of("abc")
    assert revisions.python_of("abc") == revisions.python_of("abc") == tmp_path / "abc/venv/bin/python"
    assert len(installs) == 2
