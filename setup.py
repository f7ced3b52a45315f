"""Compiles the Cython modules that have changed, on all cores.

HEXSOLVE_NATIVE=1   tunes for this CPU alone
HEXSOLVE_CHECKED=1  traps on an index out of bounds, and on other undefined behaviour
"""

import gc
import hashlib
import itertools
import json
import os
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext


def files(pattern: str) -> list[Path]:
    return [
        path for package in ("hexcore", "search") for path in sorted(Path(package).rglob(f"[!.]{pattern}"))
    ]


CHECKED = os.environ.get("HEXSOLVE_CHECKED") == "1"
NATIVE = os.environ.get("HEXSOLVE_NATIVE") == "1"
HEADERS = files("*.h")
PRELUDE, PRECOMPILED = Path("hexcore/native/prelude.h"), Path("build/precompiled/prelude.h.gch")
RECIPE = Path("build/recipe.txt")  # the compiler and its flags: if they change, all is compiled again

SHARED = "hexcore.native._cython"  # Cython's own support code, which each module would otherwise repeat
# These spend their time in Python, or in calls to other modules. They compile twice as fast at -O1.
GLUE = {
    SHARED,
    *(f"hexcore.native.{name}" for name in ("features", "measures")),
    *(f"search.runtime.{name}" for name in ("budget", "memory", "rollouts", "threats")),
    *("hexcore.encoding.walker", "search.coach.prospects", "search.evaluation.evaluator"),
    *("search.solver.race", "search.tournament._quick", "search.training.lessons"),
}

# Cython's own bounds check covers buffers but not C arrays, so the compiler checks those.
CHECKS = ["-fsanitize=bounds,shift,integer-divide-by-zero", "-fsanitize-undefined-trap-on-error"]
# Without fused multiply-adds, a seeded search is the same whichever instructions the build may use.
FLAGS = ["-g0", "-ffp-contract=off", "-fno-math-errno", *CHECKS * CHECKED, *["-march=native"] * NATIVE]
LEVEL = "-O1" if CHECKED else "-O3"

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": CHECKED,
    "initializedcheck": CHECKED,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
    "binding": False,
    "emit_code_comments": False,
    "show_performance_hints": not CHECKED,
}


def extension(name: str, *sources: Path) -> Extension:
    return Extension(
        name,
        [source.as_posix() for source in sources],
        include_dirs=[
            PRECOMPILED.parent.as_posix(),
            *sorted({header.parent.as_posix() for header in HEADERS}),
        ],
        extra_compile_args=[*FLAGS, "-include", PRELUDE.name, "-O1" if name in GLUE else LEVEL],
    )


class Build(build_ext):
    """Translates to C only when it is to compile, so that making an sdist or reading metadata is quick."""

    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()
        if self.inplace:  # pip would name a temporary folder, and so compile everything again
            self.build_lib = "build/in-place"

    def run(self) -> None:
        """Notes which source the modules are now compiled from, for search/builds.py."""
        sources = [Path("setup.py"), *HEADERS, *files("*.pxd"), *files("*.pyx")]
        digest = json.dumps(hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest())
        note = Path("." if self.inplace else self.build_lib, "search", "compiled.json")
        self.is_noted = note.exists() and note.read_text() == digest
        if not self.is_noted:
            note.unlink(missing_ok=True)
        super().run()
        note.write_text(digest)

    def build_extensions(self) -> None:
        recipe = " ".join([*self.compiler.compiler_so, *FLAGS, LEVEL])
        if not RECIPE.exists() or RECIPE.read_text() != recipe:
            RECIPE.parent.mkdir(exist_ok=True)
            RECIPE.write_text(recipe)
        elif self.is_noted and not self.force and all(map(self.is_up_to_date, self.extensions)):
            return
        from Cython.Build import cythonize

        gc.disable()  # the compiler makes many objects and frees few
        translated = cythonize(
            self.extensions,
            nthreads=self.parallel,
            compiler_directives=DIRECTIVES,
            build_dir="build/checked-c" if CHECKED else "build/c",
            shared_utility_qualified_name=SHARED,
        )
        for ours, theirs in zip(self.extensions, translated, strict=True):
            folders = {Path(header).parent for header in theirs.depends}  # one may include its neighbours
            headers = [header for header in HEADERS if header.parent in folders]
            ours.sources, ours.depends = theirs.sources, list(map(str, [RECIPE, PRELUDE, *headers]))
        self.extensions.sort(key=lambda each: -os.path.getsize(each.sources[0]))  # so all cores end together
        self.precompile_prelude()
        self.done = itertools.count(1)
        super().build_extensions()

    def precompile_prelude(self) -> None:
        """GCC then reads Python's headers only once. Other compilers pass this file by.

        Its level must be that of the hot modules, since GCC carries its limits on inlining over to them.
        """
        PRECOMPILED.parent.mkdir(exist_ok=True)
        flags = [*(f"-I{folder}" for folder in self.compiler.include_dirs), *FLAGS, LEVEL]
        self.spawn([*self.compiler.compiler_so, *flags, "-c", str(PRELUDE), "-o", str(PRECOMPILED)])

    def is_up_to_date(self, ext: Extension) -> bool:
        built = Path(self.get_ext_fullpath(ext.name))
        return built.exists() and built.stat().st_mtime >= RECIPE.stat().st_mtime

    def build_extension(self, ext: Extension) -> None:
        built = Path(self.get_ext_fullpath(ext.name))
        before = built.exists() and built.stat().st_mtime_ns
        super().build_extension(ext)
        if built.stat().st_mtime_ns != before:
            print(f"[{next(self.done):2}/{len(self.extensions)}] Compiled {ext.name}\n", end="", flush=True)


if __name__ == "__main__":  # and not in the processes that translate
    modules = [extension(".".join(source.with_suffix("").parts), source) for source in files("*.pyx")]
    setup(ext_modules=[extension(SHARED), *modules], cmdclass={"build_ext": Build})
