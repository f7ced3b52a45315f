"""Names this build of hexsolve, and other things that decide games, by their content."""

import glob
import hashlib
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def digest_of_file(path: str | Path) -> str | None:
    """None if it cannot be read."""
    try:
        return digest_of(Path(path).read_bytes())
    except OSError:
        return None


@cache
def this_build() -> str:
    """That which this process runs, whatever has happened to the files since."""
    return installed_build()


def version_and_build() -> str:
    from importlib.metadata import version  # slow to import

    return f"{version('hexsolve')} {this_build()}"


def installed_build() -> str:
    """The same for the same source and weights, wherever they were compiled.

    setup.py notes in compiled.json what it last compiled, so source that awaits compiling does not count.
    A build that failed halfway has no such note, and is known by its binaries.
    """
    folders = _folders()
    is_noted = (folders["search"] / "compiled.json").exists()
    suffixes = (".py", ".json", ".npz", *([] if is_noted else [".so"]))
    files = [
        (f"{package}/{name}", folder / name, (folder / name).stat().st_ctime_ns)
        for package, folder in folders.items()
        for name in sorted(glob.glob("**", root_dir=folder, recursive=True))
        if name.endswith(suffixes)
    ]
    return _digest_of_files(tuple(files))


def _folders() -> dict[str, Path]:
    """Of the packages as they were imported. An editable install can lend this module to an older copy."""
    return {name: Path(import_module(name).__path__[0]) for name in ("hexcore", "search")}


@lru_cache(maxsize=1)
def _digest_of_files(files: tuple[tuple[str, Path, int], ...]) -> str:
    """The times of change serve only the cache."""
    return digest_of(" ".join(f"{name} {digest_of_file(path)}" for name, path, _ in files).encode())
