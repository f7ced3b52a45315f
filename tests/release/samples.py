"""The objects that the release pickled, and the facts that each must still show."""

import random

import hexcore
import search
from search import puzzles, tournament
from tests.release.pinned import as_plain
from tests.release.setups import SETUPS, after, file_of, played

PUBLIC_ERRORS = (
    hexcore.PositionError,
    hexcore.MoveError,
    hexcore.UnknownTilesError,
    tournament.TournamentError,
    search.EvaluatorError,
)
FOLLOWED = '{"game": "hextol", "board": ["33@0,0:1,0"], "hands": [["03", "15"], 2]}'


def states():
    begun = {setup: after(setup, 4) for setup in SETUPS}
    noted = after("hextad", 2)
    noted.comment, noted.meta = "Zoë's game", {"round": 3, "agents": ["a", None]}
    followed = hexcore.loads(FOLLOWED)
    for move in ("03@3,0:2,0+66", "draw", "04@4,0:5,0"):
        followed.play(move)
    return {
        **begun,
        **{f"{setup}-view": state.view(state.to_move) for setup, state in begun.items()},
        "waiting-view": noted.view(1 - noted.to_move),
        "noted": noted,
        "followed": followed.copy(),
        "revealed": followed.reveal(1, ["11", "25", "46"]),
        "swapped": played("hexomino", lambda state: "swap" in "".join(state.history[-1:])),
        "pawns": played("hextwar1", lambda state: "pawn" in "".join(state.history[-3:-2])),
        "battle": played("hextwar2", lambda state: "take" in "".join(state.history[-2:-1])),
        "seat-out": played("heptalion-4", lambda state: file_of(state)["out"] and not state.is_over()),
        "finished": played("hextad-loose", hexcore.State.is_over),
    }


def state_facts(state):
    names = ("game", "options", "players", "to_move", "scores", "hands", "history", "comment", "meta")
    return {name: getattr(state, name) for name in names} | {
        "record": file_of(state, record=True),
        "position": file_of(state),
        "legal moves": len(state.legal_moves()),
        "winners": state.result().winners if state.is_over() else None,
    }


def values():
    kinds = ("35@0,0:1,0", "120@2,-1", "draw", "pass", "swap@012", "pawn@0,0", "step@0,0:2,1", "take@0,0:1,0")
    return {
        **{f"move-{number}": hexcore.Move(text) for number, text in enumerate(kinds)},
        "result": played("hexomino-3", hexcore.State.is_over).result(),
        "playouts": hexcore.playouts(after("hexomino-3", 2).view(0), 4, seed=1),
        "candidate": search.analyze(after("hextad", 4), nodes=200, seed=1).moves[0],
        "sprt": tournament.Sprt(-1, 5, "logistic", 0.1, 0.2),
    }


def value_facts(value):
    names = {
        hexcore.Move: ("kind", "values", "cells"),
        hexcore.Result: ("scores", "winners"),
        hexcore.Playouts: ("scores", "shares"),
        search.Candidate: ("move", "points", "win", "margin", "line", "exact"),
        tournament.Sprt: ("elo0", "elo1", "model", "alpha", "beta"),
    }[type(value)]
    facts = {name: getattr(value, name) for name in names}
    return {name: fact.tolist() if hasattr(fact, "tolist") else fact for name, fact in facts.items()}


def answers():
    ending = played("hextad-loose", lambda state: len(state.history) == 10)
    return {
        "analysis": search.analyze(after("hextad", 4), nodes=200, seed=1, top=3),
        "analysis-without-points": search.analyze(after("heptalion", 4), nodes=200, seed=1, top=2),
        "analysis-of-the-end": search.analyze(played("hextol", hexcore.State.is_over)),
        "proof": search.solve(ending),
        "proof-unfinished": search.solve(after("heptalion", 0), time=1e-6),
        "match": tournament.run("hextol", ["greedy", "random"], 4, seed=1, sprt=(0, 10)),
        "round-robin": tournament.run("heptalion", ["greedy", "random", "random"], 2, seed=1, players=3),
        "packing": puzzles.pack(["012", "345"]),
        "boards": puzzles.symbols(count=1, seed=1),
        "check": puzzles.check(["012", "345"]),
    }


def errors():
    calls = {
        "position": lambda: hexcore.loads("{}"),
        "move": lambda: after("hextol", 0).play("pass"),
        "unknown-tiles": lambda: search.solve(after("hextol", 0)),
        "missing-draw": lambda: hexcore.loads(FOLLOWED).play("03@3,0:2,0"),
        "tournament": lambda: tournament.Sprt(1, 0),
        "evaluator": lambda: search.Searcher(evaluator="linaer"),
    }
    raised = {}
    for name, call in calls.items():
        try:
            call()
        except ValueError as error:
            raised[name] = error
    return raised


def error_facts(error):
    return {"text": str(error), "is": [kind.__name__ for kind in PUBLIC_ERRORS if isinstance(error, kind)]}


def spiel_games():
    import pyspiel

    import hexcore.openspiel

    texts = {game: f"hexsolve_{game}" for game in hexcore.GAMES} | {
        "hexomino-3": "hexsolve_hexomino(players=3,side=colours)",
        "hextad-compact": "hexsolve_hextad(encoding=compact)",
        "heptalion-board": "hexsolve_heptalion(board=0123/4560/,open_hands=False,players=3)",
    }
    return {name: pyspiel.load_game(text) for name, text in texts.items()}


def spiel_game_facts(game):
    return {
        "name": game.get_type().short_name,
        "parameters": game.get_parameters(),
        "actions": game.num_distinct_actions(),
        "observation": game.observation_tensor_shape(),
    }


def spiel_states():
    from hexcore.openspiel import from_state

    def reached(game, until):
        state, rng = game.new_initial_state(), random.Random(1)
        while not until(state):
            state.apply_action(rng.choice(state.legal_actions()))
        return state

    games = spiel_games()
    return {
        **{name: reached(game, lambda state: not state.is_chance_node()) for name, game in games.items()},
        "undealt": games["hextol"].new_initial_state(),
        **{
            f"{name}-dealing": reached(games[name], lambda state: len(state.history()) == 4)
            for name in ("hextup", "hexomino", "heptalion")
        },
        "drawing": reached(
            games["hextad"], lambda state: len(state.history()) > 17 and state.is_chance_node()
        ),
        "swapping": reached(games["hexomino"], lambda state: "swap" in str(state)),
        "finished": reached(games["heptalion"], lambda state: state.is_terminal()),
        "from-state": from_state(after("hextvi", 4)),
    }


def spiel_state_facts(state):
    return {
        "game": spiel_game_facts(state.get_game()),
        "history": state.history(),
        "player": int(state.current_player()),
        "legal actions": len(state.legal_actions()),
        "information": state.information_state_string(1),
        "returns": state.returns(),
    }


KINDS = {
    "state": (states, state_facts),
    "value": (values, value_facts),
    "answer": (answers, lambda answer: answer.as_json()),
    "error": (errors, error_facts),
    "spiel-game": (spiel_games, spiel_game_facts),
    "spiel-state": (spiel_states, spiel_state_facts),
}


def facts_of(kind, sample):
    return as_plain(KINDS[kind][1](sample))
