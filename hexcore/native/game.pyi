from collections.abc import Mapping
from typing import Any, ClassVar

from hexcore._holdings import Holdings
from hexcore._notation import Action
from hexcore._position import Layout
from hexcore._rules import Rules

class Game:
    title: ClassVar[str]
    seat_range: ClassVar[tuple[int, int]]
    option_defaults: ClassVar[dict[str, Any]]
    extra_fields: ClassVar[tuple[str, ...]]
    symbols: ClassVar[tuple[str, ...]]
    set_count: ClassVar[int]
    counts_hands: bool
    has_points: bool
    seats: int
    rules: Rules
    loaded_layout: Layout | None
    loaded_holdings: Holdings | None
    def __init__(self, rules: Rules) -> None: ...
    @staticmethod
    def tile_set(options: Mapping[str, Any]) -> tuple[tuple[int, ...], ...]: ...
    @staticmethod
    def check_options(options: Mapping[str, Any]) -> None: ...
    def check_board(self, layout: Layout) -> None: ...
    def audit(self, layout: Layout, holdings: Holdings) -> None: ...
    def load(self, layout: Layout) -> None: ...
    def extras(self) -> dict[str, Any]: ...
    def explain(self, action: Action, layout: Layout) -> str: ...
    @property
    def profile(self) -> str: ...
