from hexcore.native.game import Game

def play_out(
    game: Game, seeds: list[int], greedy: list[bool]
) -> tuple[list[str], list[float], list[int]] | None: ...
