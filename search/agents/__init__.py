"""Agents: how they are written, how each kind plays, and both sides of the Universal Game Interface."""

from search.agents._baselines import greedy_move, random_move
from search.agents._child import Child, python_command, take_standard_streams
from search.agents._engine import Engine
from search.agents._outside import OutsidePlayer
from search.agents._players import Player, check_agent, inside_player, warm_up
from search.agents._spec import Spec, parse_spec
from search.agents._turn import Choice, Clock, Forfeit, SetUpError

__all__ = [
    "Child",
    "Choice",
    "Clock",
    "Engine",
    "Forfeit",
    "OutsidePlayer",
    "Player",
    "SetUpError",
    "Spec",
    "check_agent",
    "greedy_move",
    "inside_player",
    "parse_spec",
    "python_command",
    "random_move",
    "take_standard_streams",
    "warm_up",
]
