"""How many threads to search on."""

import os


def usable_cores() -> int:
    """The cores that this process may run on, which a container may make fewer than the machine's."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, 256)


def default_threads(nodes: int | None, seed: int | None) -> int:
    """All cores, unless the user has asked for a repeatable search, which only one thread can give."""
    return 1 if nodes and seed is not None else usable_cores()
