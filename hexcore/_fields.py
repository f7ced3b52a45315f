"""The fields of a position file, read so that an error names the field."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from hexcore._errors import PositionError, quoted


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
