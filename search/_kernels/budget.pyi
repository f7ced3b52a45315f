from collections.abc import Callable

def now() -> float: ...

class Budget:
    nodes: int
    node_limit: int
    deadline: float
    stopped: bool
    settled: bool
    failure: BaseException | None
    heartbeat: Callable[[], object] | None
    def __init__(self, deadline: float, node_limit: int, heartbeat: Callable[[], object]) -> None: ...
    def is_spent(self) -> bool: ...
