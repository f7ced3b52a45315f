"""Reading what the page sends, with its size and types checked."""

from typing import Any, TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import Request

from hexcore.common import quoted, read_integer
from hexcore.formats import read_object

MAX_REQUEST = 64 << 10
MAX_UPLOAD = 16 << 20  # a tournament's records; one position is far smaller

_Value = TypeVar("_Value")
_KIND_NAMES: dict[type, str] = {str: "text", list: "a list", dict: "an object", bool: "true or false"}


class Refusal(HTTPException):
    """A request that cannot be met, with the line that the page shows."""

    def __init__(self, message: str, status: int = 400) -> None:
        super().__init__(status, message)


class Fields:
    """A request's named values, from its JSON body or its query."""

    def __init__(self, values: dict[str, Any]) -> None:
        self._values = {name: value for name, value in values.items() if value is not None}

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def get(self, name: str, kind: type[_Value], default: _Value | None = None) -> _Value:
        value = self._values.get(name, default)
        if not isinstance(value, kind):
            raise Refusal(f"{name}: {quoted(value)} is not {_KIND_NAMES[kind]}")
        return value

    def number(self, name: str, default: int | None = None, below: int | None = None) -> int:
        try:
            number = read_integer(self._values.get(name, default))
        except ValueError as error:
            raise Refusal(f"{name}: {error}") from None
        if below is not None and not 0 <= number < below:
            raise Refusal(f"{name}: {quoted(number)} is out of range; use 0 to {below - 1}")
        return number


async def fields_from(request: Request) -> Fields:
    if request.method != "POST":
        return Fields(dict(request.query_params))
    return Fields(read_object(await body_of(request, MAX_REQUEST)))


async def body_of(request: Request, limit: int) -> bytes:
    """Counts what arrives, since a request need not state its length."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise Refusal(f"the request is over {limit >> 10:,} KiB; send less", 413)
    return bytes(body)
