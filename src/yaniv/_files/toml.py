"""TOML in and out. The standard library reads it but does not write it."""

import json
import re
import tomllib
from collections.abc import Mapping
from typing import Any

from yaniv._core.errors import Refusal

DEEPEST = 16

# Possessive, and content with an unclosed string, so that one pass is always enough.
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+(?:"{3,5})?'''
    r"""|'''(?:[^']++|'(?!''))*+(?:'{3,5})?"""
    r"""|"(?:[^"\\\n]++|\\.)*+"?"""
    r"""|'[^'\n]*+'?"""
    r"|#[^\n]*+",
    re.DOTALL,
)
_LONG_DOTTED_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{DEEPEST}}}")
_BRACKET = re.compile(r"[\[\]{}]")
_ODD_SPACES = dict.fromkeys(map(ord, "\u00a0\u2009\u202f\u3000"), " ")


def parse(text: str) -> dict[str, Any]:
    _check_depth(text)
    try:
        return tomllib.loads(_with_plain_spaces(text))
    except ValueError as error:  # also a number with thousands of digits
        raise Refusal("not_toml", reason=str(error)[:200]) from None


def _check_depth(text: str) -> None:
    """Deep brackets overflow the parser's stack, and long dotted keys take it quadratic time."""
    bare = _STRING_OR_COMMENT.sub("", text)
    depth = 0
    for bracket in _BRACKET.finditer(bare):
        depth += 1 if bracket[0] in "[{" else -1
        if not 0 <= depth <= DEEPEST:  # below 0, the parser stops here and says why
            break
    if depth > DEEPEST or _LONG_DOTTED_KEY.search(bare):
        raise Refusal("nested_too_deep", deepest=DEEPEST)


def _with_plain_spaces(text: str) -> str:
    """Text pasted from a page has no-break spaces, which TOML allows only inside strings."""
    if not any(chr(space) in text for space in _ODD_SPACES):
        return text
    pieces: list[str] = []
    start = 0
    for kept in _STRING_OR_COMMENT.finditer(text):
        pieces += text[start : kept.start()].translate(_ODD_SPACES), kept[0]
        start = kept.end()
    return "".join(pieces) + text[start:].translate(_ODD_SPACES)


def write(value: object) -> str:
    """A value on one line. Keys must need no quotes."""
    if isinstance(value, Mapping):
        entries = ", ".join(f"{key} = {write(entry)}" for key, entry in value.items())
        return f"{{ {entries} }}" if entries else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(write, value))}]"
    # JSON's strings, numbers and booleans are TOML's, once these control codes are escaped too.
    text = json.dumps(value, ensure_ascii=False)
    return re.sub("[\x7f-\x9f]", lambda control: f"\\u{ord(control[0]):04x}", text)
