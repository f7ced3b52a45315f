"""Describes each command's flags and arguments, and the fields of its JSON."""

import json
from functools import cache

import click

import hexcore
from cli.main import hexsolve
from tests.cli.running import run
from tests.release.pinned import field_types
from tests.release.setups import after, played

_SEARCH = "--nodes 200 --seed 1"
_MATCH = "--rounds 6 --seed 1"

# Between them, a command's runs fill each field that may be null or empty. A name in capitals is a file.
RUNS = {
    "analyze": [f"{file} {_SEARCH}" for file in ("POINTS", "NO_POINTS", "OVER")],
    "solve": ["ENDING --threads 1", "OVER", "NO_POINTS --threads 1 --time 0.000001"],
    "new": ["hextad --seed 1 -o strict=no", "hextup --seed 1", "hextwar1 --seed 1", "heptalion --players 3"],
    "moves": ["POINTS", "POINTS --perft 1"],
    "apply": ["FOLLOWED 03@3,0:2,0+66", "FOLLOWED 03@3,0:2,0+66 --record"],
    "review": [f"{file} {_SEARCH}" for file in ("OVER", "NO_POINTS", "FOLLOWED_ON")],
    "tournament": [
        f"hextad greedy random {_MATCH} --sprt 0,10 -o strict=no",
        "hextad greedy random --rounds 500 --seed 1 --sprt 0,100",
        f"heptalion random greedy {_MATCH} --players 3",
    ],
    "puzzle check": ["", "BOARD"],
    "puzzle pack": ["BOARD"],
    "puzzle symbols": ["--seed 1"],
    "puzzle shapes": ["--count 1 --seed 1 --symmetry 4"],
    "bench": ["hextol --time 0.01"],
    "analyze --explain": [f"{file} {_SEARCH}" for file in ("POINTS", "NO_POINTS")],
    "analyze --all": [f"FOLLOWED {_SEARCH}"],
    "tournament --head-start 0,2": [f"hextad greedy:tc=60+1 random {_MATCH}"],
}


def parameters(command=hexsolve, name="hexsolve"):
    """By command, its options under each of their flags, and its arguments under their places."""
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    options = [each for each in command.params if each not in arguments]
    described = {
        name: {f"argument {place}": _parameter(each) for place, each in enumerate(arguments, 1)}
        | {flag: _parameter(each) for each in options for flag in each.opts + each.secondary_opts}
    }
    if isinstance(command, click.Group):
        context = click.Context(command)
        for word in command.list_commands(context):
            described |= parameters(command.get_command(context, word), f"{name} {word}")
    return described


def _parameter(parameter):
    """Says only what it allows, so that allowing more is an addition."""
    about = parameter.to_info_dict()
    facts = {"values": 0 if about.get("is_flag") else about["nargs"]}
    facts |= {"optional": True} if not about["required"] else {}
    facts |= {"repeatable": True} if about["multiple"] else {}
    if about["default"] is not None and not about.get("is_flag"):
        facts["default"] = about["default"]
    if choices := about["type"].get("choices"):
        facts["choices"] = dict.fromkeys(map(str, choices), True)
    for kind, click_type in (("integer", click.INT), ("number", click.FLOAT)):
        if isinstance(parameter.type, type(click_type)):
            facts["type"] = kind
    return facts


def csv_columns(command):
    out = run(command, "-", *_SEARCH.split(), "--csv", stdin=_files()["NO_POINTS"])[1]
    return out.splitlines()[0].split(",")


@cache
def json_fields(command):
    files = _files()
    outputs = []
    for line in RUNS[command]:
        text = next((files[word] for word in line.split() if word in files), None)
        words = ["-" if word in files else word for word in line.split()]
        status, out, err = run(*command.split(), *words, "--json", stdin=text)
        assert status in (0, 1), err
        outputs.append(json.loads(out))
    return field_types(outputs)


@cache
def _files():
    states = {
        "POINTS": after("hextad", 4),
        "NO_POINTS": after("heptalion", 2),
        "ENDING": after("hextad-loose", 10),
        "OVER": played("hextad-loose", hexcore.State.is_over),
    }
    followed = {
        "game": "hextol",
        "board": ["33@0,0:1,0"],
        "hands": [["03", "15"], 2],
        "comment": "",
        "meta": {},
    }
    return {name: hexcore.dumps(state, record=True) for name, state in states.items()} | {
        "FOLLOWED": json.dumps(followed),
        "FOLLOWED_ON": json.dumps(followed | {"moves": ["03@3,0:2,0+66", "draw", "04@4,0:5,0"]}),
        "BOARD": "012\n345\n",
    }
