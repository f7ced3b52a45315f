"""What has nothing to do with games: errors, words, typed values, optional extras and the disk."""

from hexcore.common._disk import replace_bytes, replace_text
from hexcore.common._errors import (
    DeadRulesError,
    InputError,
    MoveError,
    PositionError,
    UnknownDrawError,
    UnknownTilesError,
    Where,
    prefixing,
    quoted,
    suggestion,
    where_text,
)
from hexcore.common._extras import MissingExtraError, require
from hexcore.common._fields import as_list, blaming, list_field, standard_keys, typed_field
from hexcore.common._seeds import seed_word
from hexcore.common._typed import (
    name_key,
    read_count,
    read_integer,
    read_number,
    read_positive,
    read_truth,
    tidy,
)
from hexcore.common._words import counted, listed, printable

__all__ = [
    "DeadRulesError",
    "InputError",
    "MissingExtraError",
    "MoveError",
    "PositionError",
    "UnknownDrawError",
    "UnknownTilesError",
    "Where",
    "as_list",
    "blaming",
    "counted",
    "list_field",
    "listed",
    "name_key",
    "prefixing",
    "printable",
    "quoted",
    "read_count",
    "read_integer",
    "read_number",
    "read_positive",
    "read_truth",
    "replace_bytes",
    "replace_text",
    "require",
    "seed_word",
    "standard_keys",
    "suggestion",
    "tidy",
    "typed_field",
    "where_text",
]
