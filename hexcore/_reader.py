"""Reads and checks a position file."""

from typing import Any

from hexcore._engines import engine_at, engine_for
from hexcore._errors import MoveError, PositionError, quoted, suggestion
from hexcore._fields import as_list, blaming, list_field, typed_field
from hexcore._json import read_object
from hexcore._ledger import Ledger, read_tiles
from hexcore._notation import Action, Cell, parse_cell, parse_move, tidy
from hexcore._play import settled
from hexcore._position import PHASES, Layout, Position
from hexcore._rules import Rules, rules_for, standard_keys
from hexcore._state import State
from hexcore._typed import name_key, read_integer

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
_GAME_FIELDS = ("boneyard", "boneyards", "owners", "phase", "pawns", "out", "discard")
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
            state._enter(entry, in_file=True)
        except MoveError as error:
            raise PositionError(f"moves[{number}]: {error}") from None
    return state


def _check_format(typed: dict[str, Any]) -> None:
    """Comes first, since a newer format may have keys that this one does not know."""
    for key, value in typed.items():
        if name_key(key) == "format" and value is not None:
            with blaming("format"):
                version = read_integer(value)
                if version > FORMAT:
                    raise ValueError(
                        f"{quoted(version)} is newer than this release's {FORMAT}; upgrade hexsolve"
                    )
                if version < 1:
                    raise ValueError(f"there is no format {quoted(version)}; write {FORMAT}")


def _read_position(fields: dict[str, Any]) -> Position:
    for required in ("game", "hands"):
        if required not in fields:
            raise PositionError(f"{required}: it is missing, and every position needs it; add it")
    options = typed_field(fields, "options", dict, "an object") or {}
    rules = rules_for(fields["game"], options, len(list_field(fields, "hands")), seats_field="hands")
    ledger = Ledger(rules)
    layout = layout_of(fields, rules, ledger)
    engine_for(rules).check_board(layout)
    position = read_tiles(fields, rules, layout, ledger)
    engine_at(position).audit(position.layout, position.holdings)
    return settled(position)


def layout_of(fields: dict[str, Any], rules: Rules, ledger: Ledger) -> Layout:
    own_fields = (*rules.native.extra_fields, "boneyards" if rules.set_count > 1 else "boneyard")
    for name in _GAME_FIELDS:
        if name not in own_fields and fields.get(name, []) != []:
            cure = "write boneyards, one a seat" if name == "boneyard" else "remove it"
            raise PositionError(f"{name}: {rules.native.title} has no such field; {cure}")
    entries = list_field(fields, "board")
    owners = tuple(_seat(owner, rules, "owners") for owner in list_field(fields, "owners"))
    if "owners" in rules.native.extra_fields and len(owners) != len(entries):
        raise PositionError(f"owners: the board has {len(entries)} tiles; list the seat of each")
    board = []
    for number, entry in enumerate(entries):
        board.append(_placement(entry, rules, f"board[{number}]"))
        ledger.enter(board[-1].values, owners[number] if owners else 0, f"board[{number}]")
    out = [_seat(seat, rules, "out") for seat in list_field(fields, "out")]
    if len(set(out)) < len(out):
        raise PositionError("out: a seat is listed twice; list it once")
    to_move = _seat(fields.get("to_move", 0), rules, "to_move")
    scores, phase, pawns = _scores(fields, rules), _phase(fields), _pawns(fields)
    return Layout(tuple(board), scores, to_move, owners, phase, pawns, tuple(sorted(out)))


def _placement(entry: Any, rules: Rules, field: str) -> Action:
    with blaming(field):
        action, drawn = parse_move(entry, rules.native.symbols)
        if action.kind != "place" or drawn:
            raise ValueError(
                f"{quoted(entry)} is not a laid tile; list moves of other kinds, and draws, in moves"
            )
    return action


def _seat(typed: object, rules: Rules, field: str) -> int:
    with blaming(field):
        seat = read_integer(typed)
        if not 0 <= seat < rules.seats:
            raise ValueError(f"there is no seat {quoted(seat)}; use 0 to {rules.seats - 1}")
    return seat


def _scores(fields: dict[str, Any], rules: Rules) -> tuple[int, ...]:
    with blaming("scores"):
        scores = tuple(map(read_integer, as_list(fields.get("scores", [0] * rules.seats))))
        if len(scores) != rules.seats:
            raise ValueError(f"there are {rules.seats} seats; give one score for each")
        if max(map(abs, scores)) > _MAX_SCORE:
            raise ValueError(f"one is out of all reach; keep them within ±{_MAX_SCORE:,}")
        if any(scores) and not engine_for(rules).has_points:
            raise ValueError(f"{rules.native.title} has no points; write zeros, or leave the field out")
    return scores


def _phase(fields: dict[str, Any]) -> str:
    phase = tidy(typed_field(fields, "phase", str, "a name in quotes") or "tiles")
    if phase not in PHASES:
        raise PositionError(f"phase: {quoted(phase)} is not a phase; {suggestion(phase, PHASES)}")
    return phase


def _pawns(fields: dict[str, Any]) -> tuple[tuple[Cell, ...], ...]:
    typed = list_field(fields, "pawns") or [[], []]
    with blaming("pawns"):
        if len(typed) != 2 or any(len(as_list(own)) > 100 for own in typed):
            raise ValueError('write one short list of cells a seat, such as [["0,0"], ["1,0"]]')
        texts = [[",".join(map(str, c)) if isinstance(c, list) else str(c) for c in own] for own in typed]
        return tuple(tuple(sorted(map(parse_cell, own))) for own in texts)
