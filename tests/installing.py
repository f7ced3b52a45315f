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


def wheel_from_sdist(folder):
    """That is how `build` makes it."""
    call("git", "clone", "--quiet", ROOT, folder / "clone")
    call(sys.executable, "-m", "build", "--outdir", folder / "dist", folder / "clone")
    return next(folder.glob("dist/*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel_from_sdist, git_url])
def test_install(source, tmp_path):
    call(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    pip = sys.executable, "-m", "pip", "--python", tmp_path / "venv/bin/python"
    call(*pip, "install", "--quiet", "--no-cache-dir", "--no-compile", source(tmp_path), cwd=tmp_path)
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
