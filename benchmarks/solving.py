"""Solves each position of standard input, and answers with the result and the seconds that it took.

Old revisions run it too, so it uses only the first public API.
"""

import json
import sys
from time import perf_counter

import hexcore
import search

if __name__ == "__main__":
    for line in sys.stdin:
        state = hexcore.loads(line)
        search.solve(state, time=0.001)  # whatever a game's first search imports and loads
        started = perf_counter()
        proof = search.solve(state)
        print(json.dumps([proof.outcome, proof.margin, perf_counter() - started]), flush=True)
