"""Output for a terminal. `match` and `saving` play a game in one; they stay apart to keep start-up short."""

from cli.terminal._display import Display
from cli.terminal._output import catching_interrupt, print_columns, print_json, status_line

__all__ = ["Display", "catching_interrupt", "print_columns", "print_json", "status_line"]
