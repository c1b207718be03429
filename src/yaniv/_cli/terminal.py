"""What the commands share: safe output, and reading the files that they are given."""

import re
import sys

from yaniv._core.errors import Refusal
from yaniv._files.text import LARGEST_FILE, read_bytes

# Control codes, line separators, and the marks that reorder the text around them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class Failure(Exception):
    """Ends a command with this message and exit status 1."""


def printable(text: str) -> str:
    """Text that can't give orders to a terminal."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def read_input(path: str) -> bytes:
    if path == "-" and sys.stdin is None:
        raise Refusal("file_unreadable", reason="standard input is closed")
    try:
        return sys.stdin.buffer.read(LARGEST_FILE + 1) if path == "-" else read_bytes(path)
    except OSError as error:
        raise Refusal("file_unreadable", reason=error.strerror) from None
