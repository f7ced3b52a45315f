from collections.abc import Sequence

def anneal(
    neighbours: Sequence[Sequence[int]], symbols: Sequence[int], seed: int, swaps: int
) -> list[int] | None: ...
