"""What a game's designer asks: is it fair, is it lively, and does skill or luck decide it?"""

from search.study._findings import Findings
from search.study._grid import Sweep
from search.study._run import DEFAULT_NODES, study
from search.study._wording import heading, notes, sections

__all__ = ["DEFAULT_NODES", "Findings", "Sweep", "heading", "notes", "sections", "study"]
