"""Other engines, measured on the machine that measures ours."""

import time

from hexcore.common import require


def hex_simulations_per_second(seconds: float) -> float:
    """OpenSpiel's C++ MCTS from the opening of 6x6 Hex: one random rollout a simulation, and no solver."""
    if not 0 < seconds < float("inf"):
        raise ValueError(f"the time must be above 0 seconds, not {seconds}")
    pyspiel = require("pyspiel", "openspiel")
    game = pyspiel.load_game("hex", {"num_rows": 6, "num_cols": 6})
    bot = pyspiel.MCTSBot(
        game,
        pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=1),
        uct_c=2,
        max_simulations=2**31 - 1,
        max_memory_mb=1024,
        solve=False,
        seed=1,
        verbose=False,
        max_wall_clock_time=seconds,
    )
    opening = game.new_initial_state()
    started = time.perf_counter()
    root = bot.mcts_search(opening)
    return float(root.explore_count / (time.perf_counter() - started))
