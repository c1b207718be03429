"""A grid of cells to draw on. Text is never parsed as markup, so a name is only ever text."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from yaniv._terminal.words import tamed

FELT, DARK, CREAM, GOLD, INK = "#14463a", "#0c2d25", "#fbf5e6", "#ffd166", "#1b1b1b"

# Each look in colour, and without. Nothing is told by colour alone.
_LOOKS = {
    "plain": (f"{CREAM} on {FELT}", ""),
    "strong": (f"bold {CREAM} on {FELT}", "bold"),
    "quiet": (f"#a5c9bb on {FELT}", ""),
    "frame": (f"#5d917f on {FELT}", "dim"),
    "bright": (f"bold {GOLD} on {FELT}", "bold"),
    "warning": (f"bold #ffb3a1 on {FELT}", "bold"),
    "bar": (f"{CREAM} on {DARK}", ""),
    "bar key": (f"bold {GOLD} on {DARK}", "bold"),
    "lit": (f"bold {INK} on {GOLD}", "bold reverse"),
    "black": (f"bold {INK} on {CREAM}", "bold"),
    "red": (f"bold #b81d24 on {CREAM}", "bold"),
    "lit red": (f"bold #a3141b on {GOLD}", "bold reverse"),
    "dull": (f"{INK} on #8fa89b", "dim"),
    "dull red": ("#7a0f14 on #8fa89b", "dim"),
    "back": ("#f3c9a0 on #a8452f", ""),
    "backs": (f"#e98a6b on {FELT}", ""),
}
# The top and bottom of a card are half blocks in its colour.
_EDGES = {
    f"{name} edge": (f"{_LOOKS[name][0].split()[-1]} on {FELT}", _LOOKS[name][1])
    for name in ("lit", "black", "dull", "back")
}


def style(look: str, *, in_colour: bool) -> Style:
    return Style.parse((_LOOKS.get(look) or _EDGES[look])[0 if in_colour else 1])


class Target(NamedTuple):
    """Something that a click, or the arrows and Enter, can tap."""

    action: str
    x: int
    y: int
    width: int
    height: int = 1


class Button(NamedTuple):
    action: str
    key: str
    label: str
    is_lit: bool = False


def width_of(text: str) -> int:
    return sum(map(cell_len, _drawable(text)))


def clipped(text: str, width: int) -> str:
    text = _drawable(text)
    if width_of(text) <= width:
        return text
    text = text[: 3 * width]  # leaves room for combining marks
    while text and width_of(text) >= width:
        text = text[:-1]
    return f"{text}…"


def wrapped(text: str, width: int) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and width_of(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


class Canvas:
    def __init__(self, width: int, height: int, *, in_colour: bool, focus: str = "") -> None:
        self.width, self.height, self.in_colour, self.focus = width, height, in_colour, focus
        self.targets: list[Target] = []
        self.keys: dict[str, str] = {}  # to actions: a key works only while it is shown
        self._cells = [[(" ", "plain")] * width for _ in range(height)]

    def put(self, x: int, y: int, text: str, look: str = "plain") -> int:
        """Returns the column after the text."""
        row = self._cells[y]
        for letter in _drawable(text):
            width = cell_len(letter)
            if width == 0 and 0 < x <= self.width:
                row[x - 1] = row[x - 1][0] + letter, look
            elif width and 0 <= x <= self.width - width:
                row[x : x + width] = [(letter, look), ("", look)][:width]
            x += width
        return x

    def centre(self, y: int, text: str, look: str = "plain") -> None:
        text = clipped(text, self.width - 2)
        self.put((self.width - width_of(text)) // 2, y, text, look)

    def buttons(self, y: int, buttons: Sequence[Button], *, at_end: bool = False) -> None:
        """A row of them, in the middle or at the end. Labels are cut short to fit."""
        most, gap = self.width, 0 if at_end else 1

        def span() -> int:
            return sum(width_of(b.key + clipped(b.label, most)) + 3 + gap for b in buttons) - gap

        while span() > self.width and most > 1:
            most -= 1
        x = (self.width - span()) // (1 if at_end else 2)
        for action, key, label, is_lit in buttons:
            start, ends = x, "  " if self.in_colour else "[]"
            ends = "▸◂" if action == self.focus else ends
            x = self.put(x, y, f"{ends[0]}{key} ", "lit" if is_lit else "bar key")
            x = self.put(x, y, clipped(label, most) + ends[1], "lit" if is_lit else "bar")
            self.targets.append(Target(action, start, y, x - start))
            self.keys[key.lower()] = action
            x += gap

    def action_at(self, x: int, y: int) -> str | None:
        for target in reversed(self.targets):  # the last drawn lies on top
            if 0 <= x - target.x < target.width and 0 <= y - target.y < target.height:
                return target.action
        return None

    def neighbour(self, action: str, across: int, down: int) -> str:
        """Where an arrow leads from this target."""
        here = next(target for target in self.targets if target.action == action)
        rows = sorted({target.y for target in self.targets})
        y = rows[(rows.index(here.y) + down) % len(rows)]
        row = sorted((target for target in self.targets if target.y == y), key=lambda t: t.x)
        if across:
            return row[(row.index(here) + across) % len(row)].action
        return min(row, key=lambda t: abs(2 * (t.x - here.x) + t.width - here.width)).action

    def segments(self, y: int) -> list[Segment]:
        return [
            Segment("".join(text for text, _ in cells), style(look, in_colour=self.in_colour))
            for look, cells in groupby(self._cells[y], key=lambda cell: cell[1])
        ]


def _drawable(text: str) -> str:
    """Without the mark that makes an emoji wide in only some terminals."""
    return tamed(text).replace("\ufe0f", "")
