"""Output for a terminal. The modules that need the search are imported by name, to keep start-up short."""

from cli.terminal._columns import print_columns
from cli.terminal._display import Display
from cli.terminal._output import catching_interrupt, print_csv_row, print_json, status_line

__all__ = ["Display", "catching_interrupt", "print_columns", "print_csv_row", "print_json", "status_line"]
