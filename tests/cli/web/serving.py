"""A real server on a free loopback port, and games to show on it."""

import random
import threading
from contextlib import contextmanager

import httpx

import hexcore
from cli.web._match import Match
from cli.web._searches import Searches
from cli.web._seating import Seating
from cli.web._server import BoardServer

PATIENCE = 60  # seconds


@contextmanager
def serving(max_seconds=PATIENCE, data=None):
    """Yields a client of the server. Its `sessions` are the server's own, to check its answers against."""
    searches = Searches(max_seconds, threads=1, memory=64)
    server = BoardServer("127.0.0.1", 0, searches, data)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    try:
        with httpx.Client(base_url=server.url, timeout=PATIENCE, trust_env=False) as client:
            client.sessions, client.searches = server.sessions, searches
            yield client
    finally:
        searches.close()
        server.should_exit = True
        thread.join(PATIENCE)


def post(client, path, **fields):
    response = client.post(f"/api/{path}", json=fields)
    assert response.status_code == 200, response.text
    return response.json()


def act(client, view, action, **fields):
    return post(client, f"tables/{view['id']}/{action}", **fields)


def opened(client, state):
    response = client.post("/api/open", content=hexcore.dumps(state, record=True))
    assert response.status_code == 200, response.text
    return response.json()


def lone_match(deal, seat):
    """One person against the weakest level."""
    return Match(deal, Seating((seat,), 1))


def random_game(game, seed, players=2, **options):
    """Yields the state before each move, and that move. It is one state, played on."""
    state, rng = hexcore.new_game(game, players, seed, **options), random.Random(seed)
    while moves := state.legal_moves():
        move = rng.choice(moves)
        yield state, move
        state.play(move)


def played(game, seed, plies=None, **options):
    for state, _ in random_game(game, seed, **options):
        if len(state.history) == plies:
            break
    return state
