"""Position files: reading, writing and setting up."""

from hexcore.formats._draft import Draft, blank_fields
from hexcore.formats._json import MAX_BYTES, decode, read_object, unique_keys
from hexcore.formats._lines import line_of, lines_of
from hexcore.formats._reader import loads, reloadable
from hexcore.formats._writer import dumps, fields_of

__all__ = [
    "MAX_BYTES",
    "Draft",
    "blank_fields",
    "decode",
    "dumps",
    "fields_of",
    "line_of",
    "lines_of",
    "loads",
    "read_object",
    "reloadable",
    "unique_keys",
]
