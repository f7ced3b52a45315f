import json
import shutil

from hexcore.games import rules_for
from search.evaluation._choice import WEIGHTS
from tests.cli.running import ROOT
from tests.search.training.test_lessons import blank_network

_MODEL = """
import numpy as np

def judge(observations, masks):
    return masks * np.arange(1, masks.shape[1] + 1) ** {power}, np.zeros(len(masks))
"""


def evaluator_in(folder, suffix):
    """Writes one for Hextol. Returns its name, and a function that makes it play otherwise."""
    file = folder / f"model.{suffix}"
    if suffix == "py":
        first, second = (_MODEL.format(power=power).encode() for power in (9.0, -9.0))
    elif suffix == "npz":
        first, second = (
            (WEIGHTS / "hextol.npz").read_bytes(),
            blank_network(rules_for("hextol", {}, 2)).as_bytes(),
        )
    else:
        weights = json.loads(first := (WEIGHTS / "hextol.json").read_bytes())
        second = json.dumps(
            weights | {"prior": {name: -each for name, each in weights["prior"].items()}}
        ).encode()
    file.write_bytes(first)

    def spoil():
        file.write_bytes(second)

    return f"{file}:judge" if suffix == "py" else str(file), spoil


def copy_of_the_build(folder):
    """As a wheel has it, without the Cython source."""
    for package in "hexcore", "search":
        shutil.copytree(
            ROOT / package, folder / package, ignore=shutil.ignore_patterns("*.pyx", "*.pxd", "*.h")
        )
    return folder
