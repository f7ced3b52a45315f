"""The rules of docs/design.md that import-linter cannot check: it reads only Python's imports."""

import re
import tomllib
from collections import Counter, defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import hexcore
from hexcore.games import rules_class
from hexcore.model import GAME_FIELDS, Rules
from tests.front_doors import trespasses
from tests.hexcore.positions import random_game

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
    rare = set.union(*options) - set.intersection(*options)
    rare_options = "|".join(rare)
    unmistakable = "|".join(
        rare - {"match"}
    )  # which is also what the browser calls a game against the engine
    telltales = [
        rf'"({games})"',
        rf"^\s*({games}):",  # a key in JavaScript
        rf'"({fields}|{rare_options})" (not )?in ',
        rf'options(\[|\.get\()"({rare_options})"',
        rf'(includes\(|[=!]= )"({unmistakable})"',
        r"\bfields\.includes\(",
    ]
    assert lines_with("|".join(telltales), outside_the_games(*CODE, ".js")) == []


def outside_the_games(*suffixes):
    files = sources(*PACKAGES, suffixes=suffixes)
    return {path: text for path, text in files.items() if not path.is_relative_to("hexcore/games")}


@pytest.fixture(scope="module")
def positions():
    """Those of a whole game, for each game and number of seats."""
    ranges = {game: rules_class(game).seat_range for game in hexcore.GAMES}
    deals = [
        hexcore.new_game(game, n, 1) for game, (low, high) in ranges.items() for n in range(low, high + 1)
    ]
    return [state.position for deal in deals for state in random_game(deal, 1)]


def singling_out(positions, describe):
    """The facts that most games' folders agree on, while one differs from all; and which are flags."""
    seen = defaultdict(lambda: defaultdict(set))
    for position in positions:
        for name, value in describe(position).items():
            seen[name][type(position.rules).__module__].add(repr(value))
    names, flags = set(), set()
    for name, by_folder in seen.items():
        shares = Counter(map(frozenset, by_folder.values())).values()
        if min(shares) == 1 and 2 * max(shares) > len(by_folder):
            names.add(name)
            if set.union(*by_folder.values()) == {"True", "False"}:
                flags.add(name)
    return names, flags


def questions(receivers, names, flags):
    """Finds any use of a flag, and any test of another fact as a whole: for truth, or against a constant.

    To count with such a fact, walk through it or look something up in it is the same for every game.
    """

    def fact(names):
        return rf"[\w.]*(?:{receivers})\.(?:{'|'.join(names) or '$^'})\b"

    constant = r"""(["'\d]|None|null|\(["')])"""
    whole = rf"""(len\({fact(names)}\)|\(?{fact(names)}(\.length| \?\? "\w+"\))?)"""
    before = r"(\b(if|elif|while|not|and|or) |\b(bool|any)\(|:= |!|&& |\|\| )"
    return "|".join(
        [
            fact(flags),
            rf"{before}{whole}(?=[:)\]}},;]|$| (else|for|and|or)\b)",
            rf"(?<! in )(?<![\w.(]){whole} (and|or|&&|\|\||\?) ",
            rf"{whole} ([=!]==?|[<>]=?|is|is not|in|not in) {constant}",
            rf"""["'] (not )?in {whole}""",
        ]
    )


def test_no_code_outside_a_game_tests_a_fact_that_singles_it_out(positions):
    def facts(position):
        rules = position.rules
        own = {name: getattr(rules, name) for name in dir(Rules) + list(vars(rules)) if name[0] != "_"}
        return {name: value for name, value in own.items() if not callable(value)}

    a_position_each = {position.rules: position for position in positions}.values()
    names, flags = singling_out(a_position_each, facts)
    fields, _ = singling_out(positions, lambda position: position.layout._asdict())
    assert fields >= set(GAME_FIELDS) and "set_count" in names
    files = outside_the_games(*CODE)
    found = lines_with(questions("rules|definition|layout", names | fields, flags), files)
    models = {path: text for path, text in files.items() if path.is_relative_to("hexcore/model")}
    assert found + lines_with(questions("self", names | fields, flags), models) == []


def test_nor_does_the_page(positions):
    pytest.importorskip("starlette")
    from cli.web._snapshot import describe_rules

    names, flags = singling_out(positions, lambda position: describe_rules(position.rules))
    assert "seatsGoOut" in flags
    pattern = questions("rules|view|draft|position", names | set(GAME_FIELDS), flags)
    assert lines_with(pattern, outside_the_games(".js")) == []
