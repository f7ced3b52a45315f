"""Optional dependencies."""

from importlib import import_module
from types import ModuleType


class MissingExtraError(ImportError):
    """An optional extra is not installed."""


def require(module: str, extra: str) -> ModuleType:
    """Imports a module that an extra brings, or says in one line how to get it."""
    try:
        return import_module(module)
    except ModuleNotFoundError:
        raise MissingExtraError(
            f"this needs the '{extra}' extra: in the hexsolve source folder, run pip install '.[{extra}]'"
        ) from None
