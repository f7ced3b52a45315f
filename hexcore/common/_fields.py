"""The fields of a position file, read so that an error names the field."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from hexcore.common._errors import InputError, PositionError, Where, quoted, suggestion
from hexcore.common._typed import name_key


@contextmanager
def blaming(where: Where) -> Iterator[None]:
    try:
        yield
    except PositionError:
        raise
    except ValueError as error:
        fault, cure = (error.fault, error.cure) if isinstance(error, InputError) else (str(error), "")
        raise PositionError.at(where, fault, cure) from None


def as_list(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise InputError.of(f"{quoted(value)} is not a list", "write one, in square brackets")
    return value


def list_field(fields: dict[str, Any], name: str) -> list[Any]:
    with blaming(name):
        return as_list(fields.get(name, []))


def typed_field(fields: dict[str, Any], name: str, kind: type, wanted: str) -> Any:
    if name in fields and not isinstance(fields[name], kind):
        raise PositionError.at(name, f"{quoted(fields[name])} does not fit here", f"write {wanted}")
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
            raise PositionError.at(where, f"{quoted(key)} is not {what}", cure)
        if name in found:
            raise PositionError.at(where, f"the key '{name}' is repeated", "keep one")
        found[name] = value
    return {name: value for name, value in found.items() if value is not None}
