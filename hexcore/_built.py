"""Importing this refuses a copy that has not been compiled, such as a clone beside an installed one."""

from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

_FOLDER = Path(__file__).parent

if not any((_FOLDER / "native" / f"bridge{suffix}").exists() for suffix in EXTENSION_SUFFIXES):
    raise ImportError(
        f"the copy of hexsolve in {_FOLDER.parent} is not built for this Python. "
        "Work from another folder to use an installed copy, or build this one with `pip install -e .`"
    )
