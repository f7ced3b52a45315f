"""A variant's sample games, as a part of the page."""

import re
from collections.abc import Sequence
from html import escape

import hexcore
from hexcore.common import counted, listed
from hexcore.model import parse_move
from hexcore.pictures import board_svg, ending_of
from search.tournament.page import paragraphs

STYLE = """
details { margin: .5rem 0 } summary { cursor: pointer; font-weight: 600 }
details h3 { font-size: 1rem; margin: 1rem 0 .3rem } details p { margin: .3rem 0 }
details details summary { font-weight: normal }
.moments { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(19rem, 100%), 1fr));
  gap: .8rem }
figure { margin: 0 } figcaption { font-size: .9rem }
figure svg { display: block; width: 100%; height: 19rem; background: #fff; border-radius: .4rem }
.moves { columns: 16rem; font: .85rem/1.5 ui-monospace, monospace; list-style-position: inside; padding: 0 }
"""

_CLICK_TARGETS = re.compile(r'<polygon class="cell"[^>]*/>')  # unseen, and of use only to a script


def samples_html(label: str, records: Sequence[bytes], room: int, is_open: bool) -> str:
    """`room` is for the pictures, in characters. The middle game's final table gets it first."""
    games = [hexcore.loads(record) for record in records]
    moments = [_moments(game) for game in games]
    wanted = [(number, ply) for number, plies in enumerate(moments) for ply in plies]
    wanted.sort(key=lambda each: (each[1] != moments[each[0]][-1], abs(each[0] - len(games) // 2)))
    figures = {}
    for number, ply in wanted:
        figure = _figure(games[number], ply)
        if (room := room - len(figure)) < 0:
            break
        figures[number, ply] = figure
    parts = [
        _game_html(game, [figures.get((number, ply), "") for ply in moments[number]])
        for number, game in enumerate(games)
    ]
    if len(figures) < len(wanted):
        parts.append(paragraphs(["Some pictures are left out, to keep this page small."]))
    return f"<details{' open' * is_open}><summary>{escape(label)}</summary>{''.join(parts)}</details>"


def _moments(game: hexcore.State) -> list[int]:
    """The plies a third and two thirds of the way through the moves that show on the table, and the end."""
    shown = [ply for ply, entry in enumerate(game.history) if parse_move(entry)[0].cells]
    thirds = {shown[len(shown) * third // 3] for third in (1, 2)} if shown else set()
    return [*sorted(thirds), len(game.history)]


def _figure(game: hexcore.State, ply: int) -> str:
    state, move, caption = game.at(ply), None, "The final table"
    if ply < len(game.history):
        move = str(parse_move(game.history[ply])[0])
        caption = f"Move {ply + 1}: seat {state.to_move} plays {move}"
        if game.position.rules.has_points:
            caption += f", and the scores are {listed(game.at(ply + 1).scores)}"
    picture = _CLICK_TARGETS.sub("", board_svg(state.position, move, margin_cells=0))
    return f"<figure>{picture}<figcaption>{escape(caption)}</figcaption></figure>"


def _game_html(game: hexcore.State, figures: list[str]) -> str:
    result = game.result()
    assert result is not None and game.meta is not None, "the engine forfeits no game"
    winners = result.winners
    outcome = f"seat {winners[0]} wins" if len(winners) == 1 else f"seats {listed(winners)} tie"
    if game.position.rules.has_points:
        outcome += f", with scores of {listed(result.scores)}"
    story = " ".join([f"Seat {game.at(0).to_move} moved first.", *ending_of(game.position)])
    moves = "".join(
        f"<li>seat {game.at(ply).to_move}: {escape(move)}" for ply, move in enumerate(game.history)
    )
    listing = f'<summary>{counted(len(game.history), "move")}</summary><ol class="moves">{moves}</ol>'
    title = f"Round {game.meta['round']}: {outcome}"
    return (
        f"<h3>{escape(title)}</h3>{paragraphs([story])}"
        f'<div class="moments">{"".join(figures)}</div>' + f"<details>{listing}</details>" * bool(moves)
    )
