"""Refusals carry a code and its parameters, so that any language can word them."""

import reprlib
from collections.abc import Iterable
from difflib import get_close_matches
from functools import partial
from typing import Any

from yaniv.locales import say

_QUOTE_LENGTH = 48


class Refusal(ValueError):
    """Input that Yaniv does not accept. `str()` gives the reason in English."""

    def __init__(self, code: str, /, **params: object) -> None:
        super().__init__(code)
        self.code = code
        self.params = params

    def __str__(self) -> str:
        return say(f"error.{self.code}", **self.params)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), self.code, **self.params), ()


class IllegalMove(Refusal):
    """A move that the rules refuse. Nothing has changed."""


class MalformedMove(IllegalMove):
    """Text that is not a move under any rules."""


class RulesError(Refusal):
    """An unknown option, a value out of range, or rules that don't fit the table."""


def quoted(value: object) -> str:
    """A user's value, made short and safe to repeat in a message."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and value.bit_length() > 64:
        return "…"
    if not isinstance(value, str):
        return reprlib.repr(value)
    return repr(value if len(value) <= _QUOTE_LENGTH else value[:_QUOTE_LENGTH] + "…")


def nearest(word: object, known: Iterable[str]) -> str:
    """The known word that looks most like this one."""
    return get_close_matches(str(word)[:_QUOTE_LENGTH].lower(), list(known), n=1, cutoff=0)[0]
