"""Installs the project as users do, outside the checkout. It is slow, so only `make test-install` runs it."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def call(*command, cwd=None):
    return subprocess.run(
        list(map(str, command)), cwd=cwd, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    call("git", "clone", "--quiet", ROOT, folder / "clone")
    call(
        sys.executable, "-m", "build", "--outdir", folder, folder / "clone"
    )  # the wheel is built from the sdist
    return {
        "sdist": next(folder.glob("*.tar.gz")),
        "wheel": next(folder.glob("*.whl")),
        "git": f"git+{ROOT.as_uri()}",
    }


@pytest.mark.parametrize("source", ["sdist", "wheel", "git"])
def test_install(sources, source, tmp_path):
    call(sys.executable, "-m", "venv", tmp_path / "venv")
    call(tmp_path / "venv/bin/pip", "install", "--quiet", "--no-cache-dir", sources[source], cwd=tmp_path)
    shutil.copy(ROOT / "examples/hextad.json", tmp_path)
    for name in ("search.py", "cli.py"):
        (tmp_path / name).write_text("raise SystemExit('this is the user\\'s own file')")
    hexsolve = tmp_path / "venv/bin/hexsolve"

    found = json.loads(call(hexsolve, "analyze", "hextad.json", "--nodes", 500, "--json", cwd=tmp_path))
    assert found["best_move"] and found["evaluator"] == "network"
    networks = "search/evaluation/weights/*.npz"
    assert len(list(tmp_path.glob(f"venv/lib/*/site-packages/{networks}"))) == len(list(ROOT.glob(networks)))
    assert "tournament" in call(hexsolve, "--help", cwd=tmp_path)
    assert next(tmp_path.glob("venv/lib/*/site-packages/cli/web/static/*.html")).is_file()
    hint = subprocess.run([hexsolve, "serve"], capture_output=True, text=True, timeout=60)
    assert (hint.returncode, hint.stderr.count("\n")) == (2, 1)
    assert "'web' extra" in hint.stderr
