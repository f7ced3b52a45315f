"""Compiles every Cython module.

HEXSOLVE_NATIVE=1   tunes for this CPU alone
HEXSOLVE_CHECKED=1  traps on an index out of bounds, and on other undefined behaviour
"""

import hashlib
import json
import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CHECKED = os.environ.get("HEXSOLVE_CHECKED") == "1"
NATIVE = os.environ.get("HEXSOLVE_NATIVE") == "1"
HEADERS = [Path("hexcore/native/intrinsics.h"), Path("search/evaluation/layers.h")]

# Cython's own bounds check covers buffers but not C arrays, so the compiler checks those.
CHECKS = ["-O1", "-fsanitize=bounds,shift,integer-divide-by-zero", "-fsanitize-undefined-trap-on-error"]
# Without fused multiply-adds, a seeded search is the same whichever instructions the build may use.
FLAGS = ["-g0", "-ffp-contract=off", "-fno-math-errno", *(CHECKS if CHECKED else ["-O3"])]

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": CHECKED,
    "initializedcheck": CHECKED,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
    "binding": False,
}


class Build(build_ext):
    def run(self) -> None:
        """Notes which source the modules are now compiled from, for search/builds.py."""
        paths = sorted(path for package in ("hexcore", "search") for path in Path(package).rglob("[!.]*"))
        sources = [Path("setup.py"), *(path for path in paths if path.suffix in (".pyx", ".pxd", ".h"))]
        digest = json.dumps(hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest())
        note = Path("." if self.inplace else self.build_lib, "search", "compiled.json")
        if note.exists() and note.read_text() != digest:
            note.unlink()
        super().run()
        note.write_text(digest)


extensions = [
    Extension(
        ".".join(source.with_suffix("").parts),
        [source.as_posix()],
        include_dirs=[header.parent.as_posix() for header in HEADERS],
        depends=[header.as_posix() for header in HEADERS],
        extra_compile_args=FLAGS + (["-march=native"] if NATIVE else []),
    )
    for package in ("hexcore", "search")
    for source in sorted(Path(package).rglob("*.pyx"))
]

setup(
    ext_modules=cythonize(
        extensions, compiler_directives=DIRECTIVES, build_dir="build/checked-c" if CHECKED else "build/c"
    ),
    cmdclass={"build_ext": Build},
    options={"build_ext": {"parallel": os.cpu_count()}},
)
