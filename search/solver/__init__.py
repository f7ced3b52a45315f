"""Proofs: a Python driver, and a kernel of its own for the games that are duels."""

from search.solver._deals import weighed_over_deals
from search.solver._driver import DUEL_WEIGHTS_FILE, Bounds, Solver, duel_weights, finished_proof, proof_from
from search.solver.duel import is_duel

__all__ = [
    "DUEL_WEIGHTS_FILE",
    "Bounds",
    "Solver",
    "duel_weights",
    "finished_proof",
    "is_duel",
    "proof_from",
    "weighed_over_deals",
]
