"""The sheet that the scorekeeper exports: its title, its names, and writing it.

Nothing in it holds a quote or a separator, so no way of opening it can split a cell in two.
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from urllib.parse import quote, unquote

from yaniv._core.errors import Refusal, quoted
from yaniv._core.rules import Rules
from yaniv._sheets.ledger import tally
from yaniv._sheets.model import FORMAT, Entry, Hands, Join, Leave, Points, Sheet

TITLE = "Yaniv score sheet"

_TITLE = re.compile(rf"{TITLE} format=(\S*)(.*)", re.IGNORECASE | re.DOTALL)
_BRACKETED = re.compile(r"\[(.*)\](?: [2-8])?", re.DOTALL)
_WHOLE = re.compile("-?[0-9]{1,9}")
_UNSEEN = ("Cc", "Cf", "Zl", "Zp")


def write(sheet: Sheet) -> str:
    names = labels(sheet.players)
    rows: list[Sequence[object]] = [
        [title(sheet.rules)],
        ["Round", *names, "Caller", "Note"],
        ["start", *sheet.start, None, None],
    ]
    number = 0
    for entry in sheet.entries:
        number += isinstance(entry, Hands | Points)
        rows.append(_row(entry, number, names))
    rows.append(["total", *tally(sheet.as_json())["totals"], None, None])
    lines = (",".join("" if cell is None else str(cell) for cell in row) for row in rows)
    return "\ufeff" + "".join(f"{line}\r\n" for line in lines)


def _row(entry: Entry, number: int, names: list[str]) -> Sequence[object]:
    if isinstance(entry, Join | Leave):
        cells: list[object] = [None] * (len(names) + 2)
        if isinstance(entry, Leave):
            cells[entry.seat] = "left"
            return ["left", *cells]
        cells[entry.seat] = "highest" if entry.total is None else entry.total
        return ["join", *cells]
    if isinstance(entry, Points):
        return [number, *entry.values, None, "points"]
    if entry.caller is None:
        return [number, *entry.values, None, "showdown"]
    notes = ["foul"] * entry.foul + ["wrong word"] * entry.wrong_word
    return [number, *entry.values, names[entry.caller], " + ".join(notes)]


def title(rules: Rules) -> str:
    options = (f"{name}={_spelled(value)}" for name, value in rules.to_dict().items())
    return " ".join([TITLE, f"format={FORMAT}", *options])


def _spelled(value: object) -> str:
    if isinstance(value, Mapping):
        return "/".join(f"{key}:{entry}" for key, entry in value.items())
    # These are the characters that JavaScript's encodeURIComponent leaves alone.
    return quote(value, safe="!'()*") if isinstance(value, str) else str(value).lower()


def rules_in(cell: str) -> Rules | None:
    """The rules in an exported sheet's title, or None for any other text."""
    found = _TITLE.fullmatch(" ".join(cell.split()))
    if found is None:
        return None
    if found[1] != str(FORMAT):
        raise Refusal("sheet_format", format=quoted(found[1]), known=FORMAT)
    options: dict[str, object] = {}
    for setting in found[2].split():
        name, _, text = setting.partition("=")
        name = name.lower()
        if name in options:
            raise Refusal("option_twice", option=quoted(name))
        options[name] = unquote(text) if name == "call_word" else _value(text)
    return Rules.from_dict(options)


def _value(text: str) -> object:
    if text and ":" not in text:
        return _single(text)
    pairs = (pair.partition(":") for pair in text.split("/") if pair)
    return {key: _single(value) for key, _, value in pairs}


def _single(text: str) -> object:
    flags = {"true": True, "false": False}
    return int(text) if _WHOLE.fullmatch(text) else flags.get(text.lower(), text)


def labels(players: Sequence[str]) -> list[str]:
    """Cells that a spreadsheet leaves as text, and that differ even where names are equal."""
    cells = []
    for seat, name in enumerate(players):
        escaped = "".join(quote(c) if _needs_escape(c) else c for c in name)
        if name in players[:seat]:
            cells.append(f"[{escaped}] {seat + 1}")
        else:
            cells.append(name if _is_plain(name) else f"[{escaped}]")
    return cells


def name_in(label: str) -> str:
    found = _BRACKETED.fullmatch(label)
    return unquote(found[1]) if found else label


def _needs_escape(character: str) -> bool:
    return character in '%",;' or unicodedata.category(character) in _UNSEEN


def _is_plain(name: str) -> bool:
    return name.lower() not in ("true", "false") and all(
        word and all(unicodedata.category(c)[0] in "LM" for c in word) for word in name.split(" ")
    )
