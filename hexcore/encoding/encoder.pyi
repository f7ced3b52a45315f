from hexcore.encoding.numbering import Numbering
from hexcore.model import Position, Rules

class Encoder:
    columns: tuple[str, ...]
    shape: tuple[int, int]
    numbering: Numbering
    def __init__(self, rules: Rules) -> None: ...
    def observe(self, view: Position, seat: int, observation: object) -> None: ...
    def codes_by_action(self, position: Position) -> dict[int, int]: ...
