"""The files and folders that a release stored, and the commands that wrote them."""

import json
import shutil
from contextlib import chdir

import numpy as np

import hexcore
from tests.cli.running import run
from tests.release import judging
from tests.release.pinned import RELEASES, released
from tests.release.setups import after, file_of

STORING = [release for release in RELEASES if released(release, "folders")]

# Each runs beside the files of EVALUATORS, and writes the folder of its own name.
COMMANDS = {
    "train": "train heptalion --minutes 0.1 --from network --seed 1",
    "selfplay": "selfplay heptalion --games 3 --nodes 10 --evaluator train/network.npz "
    "--set exploration=1 --seed 1",
    "tournament": "tournament hextol mcts:nodes=10,evaluator=hextol.npz mcts:nodes=10,evaluator=hextol.json "
    "--rounds 2 --seed 1",
    "study": "study hextol -o pool_size=5,7 --rounds 2 --nodes 5 --seed 1",
}
EVALUATORS = {"hextol.npz": "hextol", "hextol.json": "hextol", "train/network.npz": "heptalion"}

# Of a session, what its file holds or decides.
KEPT = ("revision", "match", "names", "history", "otherLines", "onMainLine", "seats", "graph", "review")


def copy_of(release, folder):
    return shutil.copytree(RELEASES[release] / "files", folder / "files")


def answer_to(command, *more):
    status, out, err = run(*command.split(), "--out", command.split()[0], "--json", *more)
    assert status == 0, err
    return json.loads(out)


def write_folders(folder):
    from search.evaluation._choice import WEIGHTS

    folder.mkdir()
    shutil.copy(WEIGHTS / "hextol.json", folder)
    (folder / "hextol.npz").write_bytes(_coarse_network("hextol"))
    with chdir(folder):
        return {
            name: {"command": command, "answer": answer_to(command)} for name, command in COMMANDS.items()
        }


def _coarse_network(game):
    """The shipped one with its rows rounded, so that the file is small."""
    from search.evaluation import EvaluatorChoice
    from search.evaluation.network_model import NetworkModel

    model = EvaluatorChoice("network").model_for(hexcore.new_game(game).position.rules)
    arrays = dict(model.arrays)
    for name in ("value_rows", "policy_rows"):
        arrays[name] = ((np.frombuffer(arrays[name], "<i2") + 63) // 127 * 127).tobytes()
    return NetworkModel(game, model.rules, arrays, model.training).as_bytes()


def write_evaluators(folder):
    return {
        name: {"setup": setup, "outputs": judging.outputs(folder / name, setup)}
        for name, setup in EVALUATORS.items()
    }


def write_browser_games(folder):
    from tests.release.routes import visiting

    with visiting("--data", folder / "browser") as visitor:
        state = after("hextad-loose", 3)
        studied = visitor.open(file_of(state, record=True))
        visitor.act(studied, "name", seat=0, name="Zoë")
        visitor.act(studied, "move", ply=2, move=state.at(2).legal_moves()[0])
        for search in ("graph", "review"):
            visitor.act(studied, search)
        seat = hexcore.new_game("hextol", seed=1).to_move
        match = visitor.ask("POST", "/api/new", game="hextol", seed=1, seat=seat, strength=1)
        visitor.act(match, "move", move=match["moves"][0]["text"])
        visitor.act(match, "reply")
    with visiting("--data", folder / "browser") as visitor:
        return {table["id"]: browser_game(visitor, table) for table in (studied, match)}


def browser_game(visitor, table):
    shown = visitor.read(table)
    return {name: shown[name] for name in KEPT} | {"record": visitor.read(table, "/file", record=1)}
