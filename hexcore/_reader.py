"""Reads and checks a position file."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from hexcore._engines import engine_at, engine_for
from hexcore._errors import MoveError, PositionError, quoted, suggestion
from hexcore._holdings import Holdings
from hexcore._json import read_object
from hexcore._notation import Action, Cell, parse_cell, parse_move, parse_values, tidy
from hexcore._play import settled
from hexcore._position import Layout, Position
from hexcore._reveal import split_tiles
from hexcore._rules import Rules, mask_of, rules_for, standard_keys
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
_PHASES = ("tiles", "pawns", "step", "take")
_MAX_SCORE = 1_000_000


def loads(text: str | bytes) -> State:
    """Reads a position or a game record, and returns where it ends. Raises PositionError."""
    typed = read_object(text)
    _check_format(typed)
    fields = standard_keys(typed, _COMMON_FIELDS + _GAME_FIELDS, "", "a field of a position")
    state = State(_read_position(fields))
    state.comment = _typed_field(fields, "comment", str, "text in quotes")
    state.meta = _typed_field(fields, "meta", dict, "an object")
    for number, entry in enumerate(_list_field(fields, "moves")):
        try:
            state._enter(entry, in_file=True)
        except (MoveError, PositionError) as error:
            raise PositionError(f"moves[{number}]: {error}") from None
    return state


class _Ledger:
    """Notes where each tile is listed, so that none is listed twice."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._places: list[dict[int, str]] = [{} for _ in range(rules.set_count)]

    def enter(self, values: tuple[int, ...], seat: int, field: str) -> int:
        with _blaming(field):
            tile, places = self._rules.tile_number(values), self._places[self._rules.set_of(seat)]
            if tile in places:
                raise ValueError(
                    f"{self._rules.names[tile]} is used twice, also in {places[tile]}; remove one"
                )
        places[tile] = field
        return tile

    def enter_all(self, tiles: object, seat: int, field: str) -> tuple[int, ...]:
        with _blaming(field):
            typed = split_tiles(tiles) if isinstance(tiles, str) else _as_list(tiles)
            values = [parse_values(tile, self._rules.native.symbols) for tile in typed]
        return tuple(self.enter(tile, seat, field) for tile in values)

    def unlisted(self, tile_set: int) -> int:
        return self._rules.whole_set & ~mask_of(self._places[tile_set])


@contextmanager
def _blaming(field: str) -> Iterator[None]:
    try:
        yield
    except PositionError:
        raise
    except ValueError as error:
        raise PositionError(f"{field}: {error}") from None


def _check_format(typed: dict[str, Any]) -> None:
    """Comes first, since a newer format may have keys that this one does not know."""
    for key, value in typed.items():
        if name_key(key) == "format" and value is not None:
            with _blaming("format"):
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
    options = _typed_field(fields, "options", dict, "an object") or {}
    rules = rules_for(fields["game"], options, len(_list_field(fields, "hands")), seats_field="hands")
    own_fields = (*rules.native.extra_fields, "boneyards" if rules.set_count > 1 else "boneyard")
    for name in _GAME_FIELDS:
        if name not in own_fields and fields.get(name, []) != []:
            cure = "write boneyards, one a seat" if name == "boneyard" else "remove it"
            raise PositionError(f"{name}: {rules.native.title} has no such field; {cure}")
    ledger = _Ledger(rules)
    layout = _read_layout(fields, rules, ledger)
    engine_for(rules).check_board(layout)
    position = _read_tiles(fields, rules, layout, ledger)
    engine_at(position).audit(position.layout, position.holdings)
    return settled(position)


def _read_layout(fields: dict[str, Any], rules: Rules, ledger: _Ledger) -> Layout:
    entries = _list_field(fields, "board")
    owners = tuple(_seat(owner, rules, "owners") for owner in _list_field(fields, "owners"))
    if "owners" in rules.native.extra_fields and len(owners) != len(entries):
        raise PositionError(f"owners: the board has {len(entries)} tiles; list the seat of each")
    board = []
    for number, entry in enumerate(entries):
        board.append(_placement(entry, rules, f"board[{number}]"))
        ledger.enter(board[-1].values, owners[number] if owners else 0, f"board[{number}]")
    out = [_seat(seat, rules, "out") for seat in _list_field(fields, "out")]
    if len(set(out)) < len(out):
        raise PositionError("out: a seat is listed twice; list it once")
    to_move = _seat(fields.get("to_move", 0), rules, "to_move")
    scores, phase, pawns = _scores(fields, rules), _phase(fields), _pawns(fields)
    return Layout(tuple(board), scores, to_move, owners, phase, pawns, tuple(sorted(out)))


def _read_tiles(fields: dict[str, Any], rules: Rules, layout: Layout, ledger: _Ledger) -> Position:
    hands: list[int | None] = []
    counts = []
    for seat, typed in enumerate(fields["hands"]):
        count = _count(typed, f"hands[{seat}]")
        hand = mask_of(ledger.enter_all(typed, seat, f"hands[{seat}]")) if count is None else None
        hands.append(hand)
        counts.append(count or (hand or 0).bit_count())
    yards = _yards(fields, rules, ledger)
    if layout.phase != "tiles":
        if any(counts) or any(yards):
            raise PositionError("hands: after the phase 'tiles', hands and boneyard are empty; empty them")
        return Position(rules, layout, Holdings.listing((0,) * rules.seats, ((),)))
    if "discard" in rules.native.extra_fields:  # all the tiles are dealt, so there is no boneyard
        if any(yards):
            raise PositionError(f"boneyard: {rules.native.title} has none; remove it")
        has_counts = any(count and hand is None for hand, count in zip(hands, counts, strict=True))
        layout, yards = layout._replace(discard=_discard(fields, rules, ledger, has_counts)), [()]
    unseen = tuple(map(ledger.unlisted, range(rules.set_count)))
    sizes = []
    for tile_set, order in enumerate(yards):
        seats = [
            seat for seat in range(rules.seats) if rules.set_of(seat) == tile_set and hands[seat] is None
        ]
        held, left = sum(counts[seat] for seat in seats), unseen[tile_set].bit_count()
        if order is not None and left and not seats:
            missing = ", ".join(rules.names_of(unseen[tile_set])[:8]) + (", ..." if left > 8 else "")
            field = "hands" if "discard" in rules.native.extra_fields else "boneyard" + "s" * (len(yards) > 1)
            raise PositionError(
                f"{field}: every tile is to be listed, but these are missing: {missing}; add them"
            )
        if held > left or (order is not None and held != left):
            raise PositionError(
                f"hands: the counts add up to {held}, but {left} tiles are unlisted; correct them"
            )
        sizes.append(left - held if order is None else len(order))
    holdings = Holdings(tuple(hands), tuple(counts), tuple(yards), tuple(sizes), unseen)
    return Position(rules, layout, holdings.deduced(rules))


def _yards(fields: dict[str, Any], rules: Rules, ledger: _Ledger) -> list[tuple[int, ...] | None]:
    if rules.set_count == 1:
        return [ledger.enter_all(fields["boneyard"], 0, "boneyard") if "boneyard" in fields else None]
    typed = _list_field(fields, "boneyards") or [None] * rules.seats
    if len(typed) != rules.seats:
        raise PositionError("boneyards: there is one a seat; list both, with null for an unknown one")
    return [
        None if tiles is None else ledger.enter_all(tiles, seat, f"boneyards[{seat}]")
        for seat, tiles in enumerate(typed)
    ]


def _discard(fields: dict[str, Any], rules: Rules, ledger: _Ledger, has_counts: bool) -> int | None:
    if not len(rules.tiles) % rules.seats:
        if fields.get("discard", []) != []:
            raise PositionError(f"discard: with {rules.seats} seats every tile is dealt; remove it")
        return None
    if "discard" in fields:
        return ledger.enter_all([fields["discard"]], 0, "discard")[0]
    unlisted = ledger.unlisted(0)
    if has_counts or not unlisted:
        raise PositionError(f"discard: with {rules.seats} seats one tile is set aside, face up; name it")
    return ledger.enter(rules.tiles[unlisted.bit_length() - 1], 0, "discard")


def _placement(entry: Any, rules: Rules, field: str) -> Action:
    with _blaming(field):
        action, drawn = parse_move(entry, rules.native.symbols)
        if action.kind != "place" or drawn:
            raise ValueError(
                f"{quoted(entry)} is not a laid tile; list moves of other kinds, and draws, in moves"
            )
    return action


def _count(hand: object, field: str) -> int | None:
    if isinstance(hand, list) or (isinstance(hand, str) and len(split_tiles(hand)) > 1):
        return None
    try:
        count = read_integer(hand)
    except ValueError:
        count = -1
    if not 0 <= count < 1000:
        raise PositionError(
            f'{field}: {quoted(hand)} is not a hand; write a list such as ["03", "15"], or a count'
        )
    return count


def _seat(typed: object, rules: Rules, field: str) -> int:
    with _blaming(field):
        seat = read_integer(typed)
        if not 0 <= seat < rules.seats:
            raise ValueError(f"there is no seat {quoted(seat)}; use 0 to {rules.seats - 1}")
    return seat


def _scores(fields: dict[str, Any], rules: Rules) -> tuple[int, ...]:
    with _blaming("scores"):
        scores = tuple(map(read_integer, _as_list(fields.get("scores", [0] * rules.seats))))
        if len(scores) != rules.seats:
            raise ValueError(f"there are {rules.seats} seats; give one score for each")
        if max(map(abs, scores)) > _MAX_SCORE:
            raise ValueError(f"one is out of all reach; keep them within ±{_MAX_SCORE:,}")
        if any(scores) and not engine_for(rules).has_points:
            raise ValueError(f"{rules.native.title} has no points; write zeros, or leave the field out")
    return scores


def _phase(fields: dict[str, Any]) -> str:
    phase = tidy(_typed_field(fields, "phase", str, "a name in quotes") or "tiles")
    if phase not in _PHASES:
        raise PositionError(f"phase: {quoted(phase)} is not a phase; {suggestion(phase, _PHASES)}")
    return phase


def _pawns(fields: dict[str, Any]) -> tuple[tuple[Cell, ...], ...]:
    typed = _list_field(fields, "pawns") or [[], []]
    with _blaming("pawns"):
        if len(typed) != 2 or any(len(_as_list(own)) > 100 for own in typed):
            raise ValueError('write one short list of cells a seat, such as [["0,0"], ["1,0"]]')
        texts = [[",".join(map(str, c)) if isinstance(c, list) else str(c) for c in own] for own in typed]
        return tuple(tuple(sorted(map(parse_cell, own))) for own in texts)


def _as_list(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise ValueError(f"{quoted(value)} is not a list; write one, in square brackets")
    return value


def _list_field(fields: dict[str, Any], name: str) -> list[Any]:
    with _blaming(name):
        return _as_list(fields.get(name, []))


def _typed_field(fields: dict[str, Any], name: str, kind: type, wanted: str) -> Any:
    if name in fields and not isinstance(fields[name], kind):
        raise PositionError(f"{name}: {quoted(fields[name])} does not fit here; write {wanted}")
    return fields.get(name)
