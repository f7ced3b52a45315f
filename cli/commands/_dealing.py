import hexcore
from hexcore.play import read_head_start, with_head_start


def fresh_game(
    game: str, players: int, seed: int | None, options: dict[str, str], head_start: list[str] | None
) -> hexcore.State:
    state = hexcore.new_game(game, players, seed, **options)
    if head_start is None:
        return state
    return hexcore.State(with_head_start(state.position, read_head_start(head_start, state.position.rules)))
