"""Reads and checks a position file."""

from itertools import chain, repeat
from typing import Any

from hexcore.common import (
    InputError,
    MoveError,
    PositionError,
    Where,
    as_list,
    blaming,
    list_field,
    name_key,
    prefixing,
    quoted,
    read_integer,
    standard_keys,
    typed_field,
)
from hexcore.formats._json import read_object
from hexcore.formats._ledger import Ledger, read_tiles
from hexcore.games import rules_for
from hexcore.model import GAME_FIELDS, Action, Layout, Position, Rules, parse_move
from hexcore.native import game_at, game_for
from hexcore.play import settled
from hexcore.state import State, replay

FORMAT = 1

_COMMON_FIELDS = (
    "format",
    "game",
    "options",
    "board",
    "hands",
    "scores",
    "to_move",
    "moves",
    "comment",
    "meta",
)
_GAME_FIELDS = ("boneyard", "boneyards", *GAME_FIELDS)
_MAX_SCORE = 1_000_000


def loads(text: str | bytes) -> State:
    """Reads a position or a game record, and returns where it ends. Raises PositionError."""
    if not isinstance(text, str | bytes | bytearray):
        raise TypeError(f"loads takes a file's text or bytes, not a {type(text).__name__}")
    typed = read_object(text)
    _check_format(typed)
    fields = standard_keys(typed, _COMMON_FIELDS + _GAME_FIELDS, "", "a field of a position")
    state = State(_read_position(fields))
    state.comment = typed_field(fields, "comment", str, "text in quotes")
    state.meta = typed_field(fields, "meta", dict, "an object")
    for number, entry in enumerate(list_field(fields, "moves")):
        try:
            replay(state, entry)
        except MoveError as error:
            raise PositionError.at(("moves", number), error.fault, error.cure) from None
    return state


def reloadable(text: str) -> str:
    """A file's text, unless play has taken it past a limit of the format. Raises PositionError."""
    with prefixing("this would make a file that does not open", PositionError):
        loads(text)
    return text


def _check_format(typed: dict[str, Any]) -> None:
    """Comes first, since a newer format may have keys that this one does not know."""
    for key, value in typed.items():
        if name_key(key) == "format" and value is not None:
            with blaming("format"):
                version = read_integer(value)
                if version > FORMAT:
                    raise InputError.of(
                        f"{quoted(version)} is newer than this release's {FORMAT}", "upgrade hexsolve"
                    )
                if version < 1:
                    raise InputError.of(f"there is no format {quoted(version)}", f"write {FORMAT}")


def _read_position(fields: dict[str, Any]) -> Position:
    for required in ("game", "hands"):
        if required not in fields:
            raise PositionError.at(required, "it is missing, and every position needs it", "add it")
    options = typed_field(fields, "options", dict, "an object") or {}
    rules = rules_for(fields["game"], options, len(list_field(fields, "hands")), seats_field="hands")
    ledger = Ledger(rules)
    layout = layout_of(fields, rules, ledger)
    game_for(rules).check_board(layout)
    position = read_tiles(fields, rules, layout, ledger)
    game_at(position).audit(position.layout, position.holdings)
    return settled(position)


def layout_of(fields: dict[str, Any], rules: Rules, ledger: Ledger) -> Layout:
    own_fields = (*rules.own_fields, rules.yard_field)
    for name in _GAME_FIELDS:
        if name not in own_fields and fields.get(name, []) != []:
            cure = "write boneyards, one a seat" if name == "boneyard" else "remove it"
            raise PositionError.at(name, f"{rules.title} has no such field", cure)
    entries = list_field(fields, "board")
    board = tuple(_placement(entry, rules, ("board", number)) for number, entry in enumerate(entries))
    to_move = rules.read_seat(fields.get("to_move", 0), "to_move")
    layout = rules.read_own_fields(fields, Layout(board, _scores(fields, rules), to_move))
    for number, (laid, owner) in enumerate(zip(board, chain(layout.owners, repeat(0)), strict=False)):
        ledger.enter(laid.values, owner, ("board", number))
    return layout


def _placement(entry: Any, rules: Rules, where: Where) -> Action:
    with blaming(where):
        action, drawn = parse_move(entry, rules.symbols)
        if action.kind != "place" or drawn:
            raise InputError.of(
                f"{quoted(entry)} is not a laid tile", "list moves of other kinds, and draws, in moves"
            )
    return action


def _scores(fields: dict[str, Any], rules: Rules) -> tuple[int, ...]:
    with blaming("scores"):
        scores = tuple(map(read_integer, as_list(fields.get("scores", [0] * rules.seats))))
        if len(scores) != rules.seats:
            raise InputError.of(f"there are {rules.seats} seats", "give one score for each")
        if abs(largest := max(scores, key=abs)) > _MAX_SCORE:
            raise InputError.of(f"{quoted(largest)} is too large", f"keep each within ±{_MAX_SCORE:,}")
        if any(scores) and not rules.has_points:
            raise InputError.of(f"{rules.title} has no points", "write zeros, or leave the field out")
    return scores
