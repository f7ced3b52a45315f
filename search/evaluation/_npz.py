"""Reads the members of a NumPy .npz without NumPy, whose import would double the time that a command takes to
start. However the archive lies about its sizes, little more is unpacked than was asked for."""

import io
import math
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from hexcore.common import printable, quoted

_HEADER = re.compile(
    rb"\x93NUMPY.{4,6}?\{'descr': '(.+?)', 'fortran_order': (\w+), 'shape': \(([\d, ]*)\), \} *\n", re.S
)
_HEADER_BYTES = 1024  # at most
_SIP = 32  # bytes, which is too few for two blocks of bzip2


class Npz:
    """Each method raises ValueError."""

    def __init__(self, content: bytes) -> None:
        with _unpacking():
            self._archive = zipfile.ZipFile(io.BytesIO(content))
        self._names = self._archive.namelist()

    def text(self, name: str, most_bytes: int) -> bytes:
        """`np.savez` makes an array of a member that was none."""
        if f"{name}.npy" not in self._names:
            return self._member(name, most_bytes)
        return _HEADER.sub(b"", self._member(f"{name}.npy", most_bytes), 1)

    def array(self, name: str, most_numbers: int) -> tuple[tuple[int, ...], bytes]:
        """The shape and the bytes of an array of 16-bit integers."""
        content = self._member(f"{name}.npy", _HEADER_BYTES + 2 * most_numbers)
        header = _HEADER.match(content[:_HEADER_BYTES])
        if not header or header.group(1, 2) != (b"<i2", b"False"):
            raise ValueError(f"{name} is not an array of 16-bit integers, little-endian and in C's order")
        shape = tuple(map(int, re.findall(rb"\d+", header[3])))
        if len(content) != header.end() + 2 * math.prod(shape):
            raise ValueError(f"the network is damaged ({name} does not fill its shape)")
        return shape, content[header.end() :]

    def _member(self, name: str, most_bytes: int) -> bytes:
        if name not in self._names:
            raise ValueError(self._why_missing(name))
        about = self._archive.getinfo(name)
        if about.file_size > most_bytes:
            raise ValueError(f"{name} is too large")
        with _unpacking(), self._archive.open(about) as member:
            # Only deflate is told when to stop. The other methods unpack all that they are fed.
            is_bounded = about.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
            step = member.MIN_READ_SIZE = most_bytes if is_bounded else _SIP  # type: ignore[attr-defined]
            return b"".join(iter(partial(member.read, step), b""))

    def _why_missing(self, name: str) -> str:
        for other in self._names:
            folder, _, file = other.replace("\\", "/").rpartition("/")
            if file in (name, f"{name}.npy"):
                return f"its files are inside the folder {quoted(folder)}; zip them again without it"
            if file.endswith(".npz") and not file.startswith("."):
                return f"it is an archive that holds {quoted(other)}; unzip it, and name that file"
        return f"it lacks {name}, so it is no network of hexsolve's"


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # zipfile lets through those of each method of compression, and more
        raise ValueError(
            f"the network is damaged ({printable(str(error) or type(error).__name__)})"
        ) from None
