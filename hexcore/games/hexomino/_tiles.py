"""What a Hexomino tile is worth. Its values come in rising order."""


def opening_rank(values: tuple[int, ...]) -> int:
    """The highest in any hand opens: a triple first, then by the sum, then by the highest values."""
    low, middle, high = values
    return 10000 * (low == high) + 100 * sum(values) + 10 * high + middle


def points_of(values: tuple[int, ...], touched: int, side: str) -> int:
    """For laying it against so many tiles."""
    triple = values[0] == values[2]
    if side == "numbers":
        return sum(values) + 10 * max(0, touched - 2) + 5 * triple
    return touched + 2 * triple if touched >= 2 else 0
