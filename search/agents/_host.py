"""The process in which a user's function plays. It speaks just enough UGI for the referee."""

import importlib.machinery
import importlib.util
import random
import sys
import traceback
import types
from collections.abc import Callable
from pathlib import Path

import hexcore
from hexcore.common import printable
from search.agents._child import take_standard_streams
from search.agents._outside import FAILURE


def main() -> None:
    requests, replies = take_standard_streams()
    path, name = Path(sys.argv[1]).expanduser().resolve(), sys.argv[2]

    def say(*lines: str) -> None:
        replies.write("".join(f"{printable(line)}\n" for line in lines).encode())
        replies.flush()

    doing = f"cannot load {name} from {path.name}: "
    try:
        choose = _load(path, name)
        doing = ""
        for request in requests:
            match request.decode().split(maxsplit=2):
                case ["ugi"]:
                    say("option name Seed type spin", "ugiok")
                case ["isready"]:
                    say("readyok")
                case ["setoption", "name", setting]:
                    _seed(int(setting.split()[-1]))
                case ["position", "fen", position]:
                    view = hexcore.loads(position)
                case ["go", *_]:
                    say(f"bestmove {choose(view)}")
                case ["quit"]:
                    return
    except Exception as error:
        traceback.print_exc()  # for the agent's log
        frames = traceback.extract_tb(error.__traceback__)
        places = [f" ({path.name}, line {frame.lineno})" for frame in frames if frame.filename == str(path)]
        say(f"{FAILURE}{doing}{type(error).__name__}: {error}{''.join(places[-1:])}")


def _load(path: Path, name: str) -> Callable[[hexcore.State], object]:
    sys.path.insert(0, str(path.parent))
    sys.argv = [str(path)]
    module_name = path.stem if _is_importable(path) else "__mp_main__"
    loader = importlib.machinery.SourceFileLoader(module_name, str(path))
    module = types.ModuleType(module_name)
    module.__file__, module.__loader__ = str(path), loader
    # A process that the agent spawns must find its functions again: by the file's name, or else as its
    # main script, which multiprocessing runs under that second name. Its pickles may have the third.
    for alias in module_name, "hexsolve_agent", *["__main__"] * (module_name != path.stem):
        sys.modules[alias] = module
    loader.exec_module(module)
    function: Callable[[hexcore.State], object] | None = getattr(module, name, None)
    if not callable(function):
        raise NameError("it has no function of that name")
    return function


def _is_importable(path: Path) -> bool:
    if "." in path.stem or path.stem in sys.modules:
        return False
    spec = importlib.util.find_spec(path.stem)
    return spec is not None and spec.origin == str(path)


def _seed(seed: int) -> None:
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed)
