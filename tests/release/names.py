"""Describes the public names of a module."""

import dataclasses
import inspect
from importlib import import_module

import hexcore

MODULES = (
    "hexcore",
    "search",
    "search.tournament",
    "search.puzzles",
    "hexcore.drawing",
    "hexcore.openspiel",
    "hexcore.pettingzoo",
)


def public_names(module_name):
    module = import_module(module_name)
    return {name: _describe(getattr(module, name)) for name in module.__all__}


def _describe(thing):
    if inspect.isclass(thing):
        return _class(thing)
    return _arguments(thing) if callable(thing) else {"value": dict.fromkeys(thing, True)}


def _class(cls):
    ours = [base for base in cls.__mro__ if base.__module__ != "builtins"]
    names = sorted({name for base in ours for name in vars(base) if not name.startswith("_")})
    methods = {name: _arguments(getattr(cls, name)) for name in names if callable(getattr(cls, name))}
    fields = [field.name for field in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []
    if cls is not hexcore.State and not issubclass(cls, (str, Exception)):  # a State comes from a function
        methods["()"] = _arguments(cls)
    return {
        "bases": {base.__name__: True for base in cls.__mro__ if base not in ours},
        "fields": dict.fromkeys(fields, True),
        "attributes": {name: True for name in names + fields if name not in methods},
        "methods": methods,
    }


def _arguments(function):
    """Each has its place, unless it is keyword-only, so that a new one can only come last."""
    arguments = {}
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        arguments[each.name] = {"kind": each.kind.name}
        if each.kind <= each.VAR_POSITIONAL:
            arguments[each.name]["place"] = place
        if each.default is not each.empty:
            arguments[each.name]["default"] = repr(each.default)
    return {"arguments": arguments}


def setting_values():
    """For each search setting, its choices or the ends of its range."""
    from search.settings import Settings

    about = {each.name: each.metadata for each in dataclasses.fields(Settings)}
    return {name: each.get("choices") or each.get("range") or [True, False] for name, each in about.items()}


def required_arguments(names):
    """Those that a caller must give, as (name, method, argument)."""
    return {
        (name, method, argument)
        for name, thing in names.items()
        for method, call in thing.get("methods", {"": thing}).items()
        for argument, about in call.get("arguments", {}).items()
        if "default" not in about and not about["kind"].startswith("VAR_")
    }
