import pytest

import hexcore
from hexcore.games import rules_class

pettingzoo_test = pytest.importorskip("pettingzoo.test", reason="the pettingzoo extra is not installed")

from hexcore.pettingzoo import env  # noqa: E402

TABLES = [(game, n) for game in hexcore.GAMES for n in range(2, rules_class(game).seat_range[1] + 1)]


@pytest.mark.filterwarnings("ignore:.*Observation")  # it warns of every dictionary but its own games'
@pytest.mark.parametrize(("game", "players"), TABLES)
def test_pettingzoos_own_checks_pass(game, players):
    pettingzoo_test.api_test(env(game, players=players), num_cycles=100)
    pettingzoo_test.seed_test(lambda: env(game, players=players), num_cycles=20)


def test_a_game_is_that_of_its_seed_and_pays_each_seat_once():
    table, state = (
        env("hexomino", 3, "ansi", side="colours"),
        hexcore.new_game("hexomino", 3, 7, side="colours"),
    )
    table.reset(seed=7)
    with pytest.raises(hexcore.MoveError):
        table.step(int(table.last()[0]["action_mask"].argmin()))
    paid = {}
    for agent in table.agent_iter():
        seen, paid[agent], is_over, *_ = table.last()
        assert is_over == state.is_over() and (is_over or agent == f"player_{state.to_move}")
        assert (seen["observation"] == state.observe(int(agent[-1]), "compact")).all()
        action = None if is_over else seen["action_mask"].argmax()
        table.step(action)
        if not is_over:
            state.play(state.move_of(action))
    [winner] = state.result().winners
    assert paid == {f"player_{seat}": 1 if seat == winner else -0.5 for seat in range(3)}
    assert "Hexomino" in table.render()


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_each_column_has_bounds_that_a_normaliser_can_use(game, players):
    space, columns = env(game, players).observation_space("player_0"), hexcore.Batch(game, 1, players).columns
    low, high = space["observation"].low, space["observation"].high
    assert (low < high).all()
    for flag in ("held_0", "unseen", "to_move_1"):
        assert (low[0, columns.index(flag)], high[0, columns.index(flag)]) == (0, 1)


def test_a_seed_for_the_environment_fixes_its_resets():
    deals = []
    for _ in range(2):
        table = env("hextol", seed=1)
        for _ in range(2):
            table.reset()
            deals.append(table.unwrapped.game_state)
    assert deals[:2] == deals[2:] and deals[1] != deals[0] == hexcore.new_game("hextol", seed=1)
