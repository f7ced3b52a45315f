"""What a seat knows, as OpenSpiel asks for it."""

from typing import Protocol

import numpy as np

from hexcore.encoding import Encoding, Planes
from hexcore.formats import dumps
from hexcore.model import Event, Position, Rules
from hexcore.openspiel._nodes import Draw, Node
from hexcore.play import deal
from hexcore.state import State

_BYSTANDER = -1


class _AtNode(Protocol):
    _node: Node


class Observer:
    """OpenSpiel's observer protocol. Only a seat's own view of the present has a tensor."""

    def __init__(self, rules: Rules, encoding: Encoding, recall: bool, private: bool) -> None:
        self._encoding, self._recall, self._private = encoding, recall, private
        self.tensor: Planes | None = None
        self.dict: dict[str, Planes] = {}
        if private and not recall:
            self.dict[encoding.name] = np.zeros_like(encoding.observe(deal(rules, 0), 0))
            self.tensor = self.dict[encoding.name].reshape(-1)

    def set_from(self, state: _AtNode, player: int) -> None:
        if self.dict:
            position = state._node.position
            name = self._encoding.name
            self.dict[name][:] = State(position).observe(player, name) if position else 0

    def string_from(self, state: _AtNode, player: int) -> str:
        viewer = player if self._private else _BYSTANDER
        text = story(state._node, viewer) if self._recall else _present(state._node, viewer)
        return f"seat {player}\n{text}" if self._private else text


def story(node: Node, viewer: int | None) -> str:
    """Where the game began, and each event since. With no viewer, nothing is left out."""
    lines = [_position_text(node.origin, viewer)] if node.origin else []
    return "\n".join(lines + [_event_text(node, event, viewer) for event in node.events if event.text])


def _present(node: Node, viewer: int) -> str:
    if node.position is None:
        return story(node, viewer)
    text = _position_text(node.position, viewer)
    return f"{text}\n{_event_text(node, node.events[-1], viewer)}" if isinstance(node, Draw) else text


def _position_text(position: Position, viewer: int | None) -> str:
    seen = position if viewer is None else position.seen_by(viewer)
    return dumps(State(seen._replace(layout=seen.layout.canonical())), one_line=True)


def _event_text(node: Node, event: Event, viewer: int | None) -> str:
    hidden = viewer is not None and event.is_hidden_from(viewer) and not node.rules.options["open_hands"]
    return f"{event.seat}: {event.cover if hidden else event.text}"
