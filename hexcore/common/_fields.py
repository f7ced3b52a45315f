"""The fields of a position file, read so that an error names the field."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from hexcore.common._errors import PositionError, quoted, suggestion
from hexcore.common._typed import name_key


@contextmanager
def blaming(field: str) -> Iterator[None]:
    try:
        yield
    except PositionError:
        raise
    except ValueError as error:
        raise PositionError(f"{field}: {error}") from None


def as_list(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise ValueError(f"{quoted(value)} is not a list; write one, in square brackets")
    return value


def list_field(fields: dict[str, Any], name: str) -> list[Any]:
    with blaming(name):
        return as_list(fields.get(name, []))


def typed_field(fields: dict[str, Any], name: str, kind: type, wanted: str) -> Any:
    if name in fields and not isinstance(fields[name], kind):
        raise PositionError(f"{name}: {quoted(fields[name])} does not fit here; write {wanted}")
    return fields.get(name)


def standard_keys(
    typed: Mapping[str, object],
    known: Iterable[str],
    where: str,
    what: str,
    hints: Mapping[str, str] | None = None,
) -> dict[str, Any]:
    """The entries that are not null, under their standard names."""
    names = {name_key(name): name for name in known}
    found: dict[str, Any] = {}
    for key, value in typed.items():
        name = names.get(name_key(key))
        if name is None:
            cure = (hints or {}).get(name_key(key)) or suggestion(key, names.values())
            raise PositionError(f"{where}{quoted(key)} is not {what}; {cure}")
        if name in found:
            raise PositionError(f"{where}the key '{name}' is repeated; keep one")
        found[name] = value
    return {name: value for name, value in found.items() if value is not None}
