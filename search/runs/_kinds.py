"""The kinds of run, and the files by which each is known."""

from typing import NamedTuple


class Kind(NamedTuple):
    noun: str
    record: str  # the file of its settings
    results: tuple[str, ...]  # the patterns of what it writes
    lock: str = ".lock"
    correctable: tuple[str, ...] = ()  # the settings that may change until a game is kept


TOURNAMENT = Kind(
    "a tournament", "tournament.json", ("games.jsonl", "report.html"), "games.jsonl", ("agents",)
)
STUDY = Kind(
    "a study", "study.json", ("variant-*/*/games.jsonl", "variant-*/*/*.npz", "origin.npz", "report.html")
)
TRAINING = Kind("a training run", "training.json", ("network.npz", "latest.npz", "origin.npz", "curve.svg"))
SELFPLAY = Kind(
    "self-play data",
    "selfplay.json",
    ("games-*-*.npz",),
    correctable=("game", "players", "options", "nodes", "evaluator", "settings", "seed"),
)

KINDS = TOURNAMENT, STUDY, TRAINING, SELFPLAY
