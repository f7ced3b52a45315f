"""Prints the steps a second of a loop over `State`, in any release: stepping.py GAME SECONDS"""

import random
import sys
import time

import hexcore


def main(game: str, seconds: float) -> None:
    rng, state, steps = random.Random(1), hexcore.new_game(game, seed=0), 0
    state.observe(0)  # this imports NumPy
    started = time.perf_counter()
    while time.perf_counter() - started < seconds:
        if moves := state.legal_moves():
            state.observe(state.to_move)
            state.play(rng.choice(moves))
            steps += 1
        else:
            state = hexcore.new_game(game, seed=steps)
    print(steps / (time.perf_counter() - started))


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]))
