"""The rules of docs/design.md that import-linter cannot check: it reads only Python's imports."""

import re
import tomllib
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import hexcore
from hexcore.games import rules_class
from hexcore.model import GAME_FIELDS
from tests.front_doors import trespasses

ROOT = Path(__file__).parents[1]
PACKAGES = ("hexcore", "search", "cli")
CODE = (".py", ".pyx", ".pxd")
CONTRACTS = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
IMPORT = re.compile(r"^ *(?:from ([\w.]+) c?import (\([^)]*\)|.*)|c?import ([\w.]+))", re.MULTILINE)


def sources(*folders, suffixes=CODE):
    paths = (path for folder in folders for path in sorted((ROOT / folder).rglob("*")))
    return {path.relative_to(ROOT): path.read_text() for path in paths if path.suffix in suffixes}


def module_of(path):
    return ".".join(path.with_suffix("").parts).removesuffix(".__init__")


def imports(*folders, suffixes=CODE):
    """Each (importer, imported) among our own modules."""
    modules = set(map(module_of, sources(*PACKAGES)))
    for path, text in sources(*folders, suffixes=suffixes).items():
        for package, names, whole in IMPORT.findall(text):
            for name in re.findall(r"\w+", re.sub(r" as \w+|#.*", "", names)) or [""]:
                imported = f"{package}.{name}" if f"{package}.{name}" in modules else package or whole
                if imported in modules and imported != module_of(path):
                    yield module_of(path), imported


def lines_with(pattern, files):
    return [
        f"{path}: {line.strip()}"
        for path, text in files.items()
        for line in text.splitlines()
        if re.search(pattern, line)
    ]


@pytest.mark.parametrize(
    "contract", [each for each in CONTRACTS if each["type"] == "layers"], ids=lambda each: each["name"]
)
def test_cython_keeps_to_the_layers_too(contract):
    container = "".join(f"{name}." for name in contract.get("containers", []))
    depths = {
        container + name: depth for depth, line in enumerate(contract["layers"]) for name in line.split(" | ")
    }

    def layer_of(module):
        return next((layer for layer in depths if f"{module}.".startswith(f"{layer}.")), None)

    for importer, imported in imports(*PACKAGES):
        upper, lower = layer_of(importer), layer_of(imported)
        if upper and lower and upper != lower:
            assert depths[upper] < depths[lower], f"{importer} imports {imported}"


def test_there_is_no_circle_even_through_cython_or_a_front_door():
    """A .pxd is a header, and may name the module that includes it."""
    graph = defaultdict(set)
    for importer, imported in imports(*PACKAGES, suffixes=(".py", ".pyx")):
        graph[importer].add(imported)
    TopologicalSorter(graph).prepare()


def test_an_underscore_module_is_its_packages_alone():
    assert [pair for pair in imports(*PACKAGES, "benchmarks") if trespasses(*pair)] == []


def test_a_state_is_used_by_its_public_names():
    assert lines_with(r"(?<!self)\._(position|steps)\b", sources("search", "cli", "benchmarks")) == []


def test_one_module_notes_what_a_native_game_holds():
    files = sources(*PACKAGES, "benchmarks", suffixes=(".py", ".pyx"))
    del files[Path("hexcore/native/_loading.py")]
    assert lines_with(r"\bloaded_(layout|holdings)\b", files) == []


def test_only_its_own_folder_knows_a_game():
    definitions = [rules_class(game) for game in hexcore.GAMES]
    options = [set(each.option_defaults) for each in definitions]
    games, fields = "|".join(hexcore.GAMES), "|".join(GAME_FIELDS)
    rare_options = "|".join(set.union(*options) - set.intersection(*options))
    telltales = [
        rf'"({games})"',
        rf"^\s*({games}):",  # a key in JavaScript
        rf'"({fields}|{rare_options})" (not )?in ',
        rf'options(\[|\.get\()"({rare_options})"',
        rf'(includes\(|[=!]= )"({rare_options})"',
        r"\bfields\.includes\(",
    ]
    files = sources(*PACKAGES, suffixes=(*CODE, ".js"))
    outside = {path: text for path, text in files.items() if not path.is_relative_to("hexcore/games")}
    assert lines_with("|".join(telltales), outside) == []
