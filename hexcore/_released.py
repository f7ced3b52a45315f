"""Keeps the release's pickles opening. They name modules that have since moved."""

import sys
from importlib import import_module
from types import ModuleType

_DEALING = "openspiel._nodes:Dealing"

# Within hexcore: each old module, and where each of its names is now.
_MOVED = {
    "_errors": {"UnknownDrawError": "common:UnknownDrawError"},
    "_holdings": {"Holdings": "model:Holdings"},
    "_notation": {"Action": "model:Action"},
    "_position": {"Layout": "model:Layout", "Position": "model:Position"},
    "_rules": {"_shared_rules": "games:rules_with"},
    "_simulate": {"Playouts": "state:Playouts"},
    "_state": {"_Step": "state._state:_Step"},
    "openspiel._deal": {"HeptalionDeal": _DEALING, "HexominoDeal": _DEALING, "HextilesDeal": _DEALING},
    "openspiel._events": {"Event": "model:Event"},
}


class _MovedModule(ModuleType):
    """Imports nothing until a pickle asks for a name."""

    def __getattr__(self, name: str) -> object:
        moved = _MOVED[self.__name__.removeprefix("hexcore.")]
        if name not in moved:
            raise AttributeError(name)
        module, attribute = moved[name].split(":")
        return getattr(import_module(f"hexcore.{module}"), attribute)


def register_old_names() -> None:
    for old in _MOVED:
        sys.modules[f"hexcore.{old}"] = _MovedModule(f"hexcore.{old}")
