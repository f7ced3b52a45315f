"""What a Dask worker runs. It is sent as text, so it must ask nothing of the worker's own hexsolve at first.

A worker that cannot unpickle a task never answers. This one it can always run, if only to say why not.
"""

import os
import pickle
from typing import Any


def play_games(build: str, scripts: dict[str, str], work: bytes, numbers: range) -> Any:
    """Raises ChildProcessError, which any client can unpickle, with a line that names the worker.

    Leaves nothing running, since the run may never come back to tidy up.
    """
    from distributed import get_worker

    own = get_worker()
    worker = f"the Dask worker {own.name}" + f" at {own.address}" * (own.name != own.address)
    if difference := _difference(build, scripts):
        raise ChildProcessError(f"{worker} has {difference}")
    from search.dispatch._work import cause_of

    try:
        with pickle.loads(work).referee() as referee:
            return referee.play(numbers)
    except Exception as error:
        raise ChildProcessError(f"{worker}: {cause_of(error)}") from None


def _difference(build: str, scripts: dict[str, str]) -> str | None:
    cure = f"and this is {build}; give it this one and restart it, or stop it"
    try:
        from search.builds import digest_of_file, installed_build, this_build
    except Exception as error:
        return f"an older or broken build of hexsolve ({error}), {cure}"
    for own in this_build(), installed_build():
        if own != build:
            return f"another build of hexsolve, {own}, {cure}"
    for path, digest in scripts.items():
        if digest_of_file(path) not in (digest, None):
            return f"a {os.path.abspath(path)} of its own, so another build of the evaluator; copy ours there"
    return None
