"""The process in which a user's function plays. It speaks just enough UGI for the referee."""

import importlib.machinery
import importlib.util
import random
import sys
import traceback
from collections.abc import Callable
from pathlib import Path

import hexcore
from hexcore.common import printable
from search.agents._child import take_standard_streams
from search.agents._outside import FAILURE

UNLOADABLE = "cannot load "


def main() -> None:
    requests, replies = take_standard_streams()
    path, name = Path(sys.argv[1]).expanduser().resolve(), sys.argv[2]

    def say(*lines: str) -> None:
        replies.write("".join(f"{printable(line)}\n" for line in lines).encode())
        replies.flush()

    doing = f"{UNLOADABLE}{name} from {path.name}: "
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
    loader = importlib.machinery.SourceFileLoader("hexsolve_agent", str(path))
    spec = importlib.util.spec_from_file_location(loader.name, path, loader=loader)
    assert spec
    module = sys.modules[loader.name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    function: Callable[[hexcore.State], object] | None = getattr(module, name, None)
    if not callable(function):
        raise NameError("it has no function of that name")
    return function


def _seed(seed: int) -> None:
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed)
