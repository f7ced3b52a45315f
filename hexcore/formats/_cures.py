"""Says what to do about broken JSON, for the slips that people make in typing or pasting it."""

import json
import re
import unicodedata

from hexcore.common import quoted

PICK_A_LINE = "there is more than one position here; keep one, or pick a line with --game N"

_CURLY = "\u2018\u2019\u201c\u201d\u201e"
_STRING = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?')
_CURLY_END = re.compile(rf"[{_CURLY}]\s*($|[]:,}}])")
_WORDS = {"true": "true", "false": "false", "null": "null", "none": "null"}


def cure_for(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos], error.doc[error.pos :]
    here, word = rest[:1], re.match(r"[A-Za-z_]\w*", rest)
    if (here and here in "'" + _CURLY) or _has_a_curly_end(error):
        return 'use straight double quotes (")'
    if here and here in "]}" and before.rstrip().endswith(","):
        return "remove the comma before the closing bracket"
    if here == "`":
        return "remove the ``` lines round the position"
    if here and here in "/#":
        return 'JSON has no comments; use the "comment" field'
    if odd := re.match(r"[^\x00-\x7f]", rest):
        name = unicodedata.name(odd[0], "strange character").lower()
        return f"there is a {name} (U+{ord(odd[0]):04X}) here; type it again in plain ASCII, or remove it"
    if error.msg == "Extra data":
        return "there is more after the position; keep one, or pick a line with --game N"
    if here and here in "0123456789@" and before[-1:].isdigit():
        return 'put tiles and moves in double quotes, as in "03", and start no number with 0'
    if word and word[0].lower() in _WORDS:
        return f"write {word[0]} as {_WORDS[word[0].lower()]}"
    if word and error.msg.startswith(("Expecting value", "Expecting property")):
        return f"put {quoted(word[0])} in double quotes"
    if not rest.strip():
        return "the text ends too soon; check that all of it was copied, with its closing brackets"
    return error.msg[0].lower() + error.msg[1:].removesuffix(" at").removesuffix(" starting")


def _has_a_curly_end(error: json.JSONDecodeError) -> bool:
    """A string that ends in a curly quote runs on, so the error comes where the next one starts."""
    strings = _STRING.finditer(error.doc)
    touching = next((string for string in strings if string.start() <= error.pos <= string.end()), None)
    return bool(touching and _CURLY_END.search(touching[0].removesuffix('"')))
