"""Which rules a network fits: its own, and the other seats and options that its file allows."""

import json
from collections.abc import Mapping
from typing import Any

from hexcore.common import prefixing, quoted, read_integer
from hexcore.model import Rules

Fits = Mapping[str, Any]
"""For `players` or an option: "any", a list of values, or a range such as {"from": 2, "to": 4}."""

ANY = "any"
EITHER_HANDS: Fits = {"open_hands": ANY}  # every network is trained with this option both on and off


def every_variation(rules: Rules) -> Fits:
    return {**EITHER_HANDS, **dict.fromkeys(["players", *rules.varied], ANY)}


def read_fits(given: object, own: Rules) -> Fits:
    """Raises ValueError."""
    if not isinstance(given, dict):
        raise ValueError("it must say what it allows of players and of each option")
    fits = {}
    for name, allowed in given.items():
        if name not in _choices(own):
            raise ValueError(
                f"{quoted(name)} is no option of {own.title}; if a later hexsolve wrote it, upgrade"
            )
        with prefixing(name):
            fits[name] = _read_allowed(name, allowed, own)
    if fault := misfit(own, fits, own):
        raise ValueError(f"it leaves out the network's own rules: it is for {fault}")
    return fits


def _read_allowed(name: str, allowed: object, own: Rules) -> object:
    match allowed:
        case "any":
            return ANY
        case [_, *_]:
            return [
                read_integer(each) if name == "players" else own.read_option(name, each) for each in allowed
            ]
        case {"from": least, "to": most} if type(_choices(own)[name]) is int:
            return {"from": read_integer(least), "to": read_integer(most)}
    raise ValueError(f'{quoted(allowed)} is not "any", a list, or for numbers {{"from": …, "to": …}}')


def misfit(own: Rules, fits: Fits, rules: Rules) -> str | None:
    """What the network is for, if not for `rules`."""
    if own.game != rules.game:
        return f"{own.game}, not {rules.game}"
    unused = own.options.keys() - own.stated_options().keys()  # house rules, which then leave it usable
    for name, value in _choices(rules).items():
        match fits.get(name, ANY if name in unused else [_choices(own)[name]]):
            case {"from": least, "to": most} if not least <= value <= most:
                words = f"{least} to {most}"
            case [*allowed] if value not in allowed:
                words = " or ".join(map(json.dumps, allowed))
            case _:
                continue
        if name == "players":
            return f"{words} seats, not {value}"
        return f"another {name}" if isinstance(value, tuple) else f"{name}={words}, not {json.dumps(value)}"
    return None


def _choices(rules: Rules) -> dict[str, Any]:
    return {"players": rules.seats, **rules.options}
