"""The examples in the README and the manual run as written."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.running import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
INTERACTIVE = ("hexsolve play", "hexsolve serve")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("code", [code for page in PAGES for code in blocks(page, "python")], ids=len)
def test_python_examples(code):
    exec(code, {})


def test_the_readme_commands(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "position.json").write_text(blocks("README.md", "json")[0])
    lines = [line for block in blocks("README.md", "sh") for line in block.splitlines()]
    commands = [line for line in lines if line.startswith("hexsolve ") and not line.startswith(INTERACTIVE)]
    assert len(commands) > 3
    script = f'hexsolve() {{ PYTHONPATH="{ROOT}" "{sys.executable}" -m cli "$@"; }}\n' + "\n".join(commands)
    subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script], cwd=tmp_path, check=True, stdout=subprocess.DEVNULL
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = Path(page.parent, target) if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
