"""Cards, drawn large for the hand and the offer, and small for a seat or a score."""

from typing import Literal, NamedTuple

from yaniv._terminal.screen.canvas import Canvas
from yaniv._terminal.words import face

Shade = Literal["black", "lit", "dull", "back"]


class Size(NamedTuple):
    width: int
    height: int


LARGE, SMALL = Size(7, 5), Size(6, 4)


def spread(count: int, size: Size, room: int) -> int:
    """The step from card to card. They overlap when there is no room for gaps."""
    return min(size.width + 1, (room - size.width) // max(1, count - 1))


def draw_card(canvas: Canvas, x: int, y: int, size: Size, card: str, shade: Shade) -> None:
    inner = size.width - 2
    if shade == "back":
        rows = ["▒" * inner] * (size.height - 2)
    else:
        printed = face(card)
        middle = [printed[-1].center(inner)] * (size.height - 4)
        rows = [printed.ljust(inner), *middle, printed.rjust(inner)]
    look = _look(card, shade)
    if canvas.in_colour:
        top, bottom, side = "▄" * size.width, "▀" * size.width, " "
    elif shade == "lit":
        top, bottom, side = f"┏{'━' * inner}┓", f"┗{'━' * inner}┛", "┃"
    elif shade == "dull":
        top, bottom, side = f"╭{'┄' * inner}╮", f"╰{'┄' * inner}╯", "┊"
    else:
        top, bottom, side = f"╭{'─' * inner}╮", f"╰{'─' * inner}╯", "│"
    canvas.put(x, y, top, f"{shade} edge")
    for line, row in enumerate(rows, start=y + 1):
        canvas.put(x, line, f"{side}{row}{side}", look)
    canvas.put(x, y + size.height - 1, bottom, f"{shade} edge")


def draw_small_cards(canvas: Canvas, x: int, y: int, cards: str, room: int) -> None:
    end, row = x + room, cards.split()
    gap = len(" ".join(map(face, row))) <= room
    for place, card in enumerate(row, start=1):
        if x + len(face(card)) + (place < len(row)) > end:
            canvas.put(x, y, "…", "quiet")
            return
        x = canvas.put(x, y, face(card), _look(card, "black")) + gap


def _look(card: str, shade: Shade) -> str:
    if not card.endswith(("D", "H")):
        return shade
    return "red" if shade == "black" else f"{shade} red"
