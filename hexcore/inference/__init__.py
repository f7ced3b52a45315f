"""What the moves of a record prove about the tiles that it does not list."""

from hexcore.inference._beliefs import Beliefs
from hexcore.inference._deals import PossibleDeal
from hexcore.inference._evidence import Evidence, Step
from hexcore.inference._reading import Reader
from hexcore.inference._seat_record import steps_seen_by

__all__ = ["Beliefs", "Evidence", "PossibleDeal", "Reader", "Step", "steps_seen_by"]
