"""One side of a match between revisions. Old revisions run it too, so it uses only the first public API.

Each request and each answer is a line of JSON:

    {"deal": VIEW, "seat": N, "seed": N}       starts that seat's record and its searcher
    {"seat": N, "moves": [...], "time": S}     adds to the record, and asks for a move
    {"forget": true}                           ends the game

Its one argument is a JSON object of further keywords for `Searcher`.
"""

import json
import os
import sys
from time import perf_counter

import hexcore
import search


def main() -> None:
    keywords = json.loads(sys.argv[1])
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # so that a stray print in the search is not taken for an answer
    seats: dict[int, tuple[hexcore.State, search.Searcher]] = {}
    for request in map(json.loads, sys.stdin):
        answer = {}
        if "forget" in request:
            seats.clear()
        elif "deal" in request:
            searcher = search.Searcher(threads=1, seed=request["seed"], **keywords)
            seats[request["seat"]] = hexcore.loads(request["deal"]), searcher
            del searcher  # or its memory would outlast the game
        else:
            answer = _think(*seats[request["seat"]], request["moves"], request["time"])
        print(json.dumps(answer), file=answers, flush=True)


def _think(
    record: hexcore.State, searcher: search.Searcher, moves: list[str], time: float
) -> dict[str, object]:
    for move in moves:
        record.play(move)
    started = perf_counter()
    found = searcher.analyze(record, time, top=1)
    return {"move": found.best_move, "seconds": perf_counter() - started}


if __name__ == "__main__":
    main()
