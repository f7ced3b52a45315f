"""Runs a user's Python file inside our own process."""

import importlib.util
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any

from search.builds import digest_of

_ours: set[str] = set()  # the names in sys.modules that we gave
_redirecting = threading.RLock()


@contextmanager
def printing_aside() -> Iterator[None]:
    """Standard output may be carrying JSON or UGI."""
    with _redirecting, redirect_stdout(sys.stderr):
        yield


@lru_cache(maxsize=16)
def names_in(path: str, source: bytes, edition: int) -> dict[str, Any]:
    """A model may be slow to load, so each edition of its source is run once."""
    if (folder := str(Path(path).parent)) not in sys.path:
        sys.path.append(folder)
    name = _module_name(path)
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = path
    _ours.add(name)
    with printing_aside(), _as_main(module):
        exec(compile(source, path, "exec"), vars(module))
    return vars(module)


def _module_name(path: str) -> str:
    """A pickle finds a class by it. So it is the name that `import` would use, unless that is taken."""
    stem = Path(path).stem
    if stem in sys.modules:
        is_free = stem in _ours and sys.modules[stem].__file__ == path
    else:
        importlib.invalidate_caches()
        spec = importlib.util.find_spec(stem) if stem.isidentifier() else None
        is_free = spec is not None and spec.origin == path
    return stem if is_free else f"hexsolve_evaluator_{digest_of(path.encode(errors='replace'))}"


@contextmanager
def _as_main(module: ModuleType) -> Iterator[None]:
    """The file may load a model that it saved while it ran as a script."""
    main, sys.modules["__main__"] = sys.modules["__main__"], module
    try:
        yield
    finally:
        sys.modules["__main__"] = main
