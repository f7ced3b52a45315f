"""The examples in the README and the manual run, and their links lead somewhere."""

import re
from pathlib import Path

import pytest

from tests.cli.running import ROOT
from tests.manual import blocks, commands_in, run_commands

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMAND_PAGES = [page for page in PAGES[1:] if commands_in(page)]
EXTRAS = {"puzzles.md": "ortools", "research.md": "pyspiel"}


@pytest.mark.parametrize("code", [code for page in PAGES for code in blocks(page, "python")], ids=len)
def test_python_examples(code):
    exec(code, {})


def test_the_readme_commands(tmp_path):
    assert run_commands("README.md", tmp_path) > 3


@pytest.mark.slow
@pytest.mark.parametrize("page", COMMAND_PAGES, ids=lambda page: page.name)
def test_the_manuals_commands(page, tmp_path):
    if extra := EXTRAS.get(page.name):
        pytest.importorskip(extra)
    assert run_commands(page, tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = Path(page.parent, target) if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
