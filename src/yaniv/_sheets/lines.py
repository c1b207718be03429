"""Reads each row under the header: what kind it is, its cells, its caller and its notes."""

import re
from typing import NamedTuple

from yaniv._core.errors import Refusal, quoted
from yaniv._core.scoring import Seat
from yaniv._sheets.cautions import Caution
from yaniv._sheets.grid import Row
from yaniv._sheets.layout import Layout, round_number
from yaniv._sheets.model import MOST_ROUNDS
from yaniv._sheets.words import (
    LABELS,
    NOTES,
    Cell,
    cell_of,
    fold,
    is_date,
    is_number,
    is_wording,
    marks_in,
    meaning,
    tidy,
)

_KEYWORD = re.compile(rf"\b(?:{'|'.join(NOTES)})(?!\w)")
_BLANK = Cell("blank")


class Line(NamedTuple):
    row: Row
    kind: str  # round, start, total, join or left
    cells: tuple[Cell, ...]  # by seat
    number: int | None = None
    caller: Seat | None = None
    marks: frozenset[str] = frozenset()


def lines_of(layout: Layout, warnings: list[Caution]) -> list[Line]:
    scored = (row.number for row in layout.body if any(map(is_number, row.cells.values())))
    last_scored = max(scored, default=0)
    lines = []
    for row in layout.body:
        if layout.round is not None and row.cells == layout.header.cells:
            continue  # repeated for a new page; a second game is told by its round numbers
        if _is_remark(layout, row, is_below=row.number > last_scored):
            warnings.append(Caution("remark", row=row.number))
        elif line := _line(layout, row, warnings):
            lines.append(line)
    rounds = [line for line in lines if line.kind == "round"]
    if len(rounds) > MOST_ROUNDS + (bool(rounds) and rounds[-1].number is None):
        raise Refusal("sheet_too_long", most=MOST_ROUNDS)  # but one may be an unlabelled total
    if layout.round is not None:
        _check_order(rounds, layout.round, warnings)
    return lines


def _is_remark(layout: Layout, row: Row, *, is_below: bool) -> bool:
    return (
        (is_below or len(row.cells) == 1)
        and layout.caller not in row.cells
        and any(column in row.cells for column in layout.columns)
        and all(
            is_wording(text) and len(text) > 2 and text[0] != "=" for text in row.cells.values()
        )
    )


def _line(layout: Layout, row: Row, warnings: list[Caution]) -> Line | None:
    written = [cell_of(row.cells.get(column, "")) for column in layout.columns]
    called = _text(row, layout.caller)
    if all(c.is_nothing and not c.starred for c in written) and cell_of(called).is_nothing:
        return None  # a ruled line, or a round that is numbered but not yet played
    kind = _kind(layout, row)
    if kind == "round" and all(cell.is_nothing or cell.kind == "left" for cell in written):
        kind = "left" if any(cell.kind == "left" for cell in written) else kind
    cells = tuple(_cell(layout, row, seat, kind) for seat in range(len(written)))
    if kind != "round":
        return Line(row, kind, cells)
    marks = _marks(layout, row, warnings)
    caller = _caller(layout, row, cells)
    if caller is None and meaning(called, NOTES) == "showdown":
        marks |= {"showdown"}
    return Line(row, kind, cells, round_number(_text(row, layout.round)), caller, marks)


def _text(row: Row, column: int | None) -> str:
    return "" if column is None else row.cells.get(column, "")


def _kind(layout: Layout, row: Row) -> str:
    if layout.round is not None and (label := row.cells.get(layout.round)):
        if kind := meaning(label, LABELS):
            return kind
        if round_number(label) is None and not is_date(label):
            raise row.refusal("unknown_row", layout.round, value=quoted(label))
        return "round"
    # With nothing in a round column, the label stands wherever there is room.
    if meaning(_text(row, layout.columns[0]), LABELS) == "total":
        return "total"
    called = _text(row, layout.caller)
    if _seats_called(layout, called) or any(cell_of(t).starred for t in row.cells.values()):
        return "round"
    labels = (meaning(row.cells[c], LABELS) for c in row.cells if c not in layout.columns)
    return next((label for label in labels if label in ("start", "total")), "round")


def _cell(layout: Layout, row: Row, seat: Seat, kind: str) -> Cell:
    column = layout.columns[seat]
    text = row.cells.get(column, "")
    cell = cell_of(text)
    if cell.kind not in ("text", "unclear", "highest") or (cell.kind, kind) == ("highest", "join"):
        return cell
    if kind == "total" and (text.startswith("=") or meaning(text, LABELS) == "total"):
        return _BLANK  # the label, or a sum that was never worked out: nothing to check
    if cell.kind == "unclear":
        code = "unclear_number"
    elif text.startswith("="):
        code = "formula"
    else:
        code = "date" if is_date(text) else "not_a_number"
    raise row.refusal(code, column, name=quoted(layout.names[seat]), value=quoted(text))


def _marks(layout: Layout, row: Row, warnings: list[Caution]) -> frozenset[str]:
    marks: set[str] = set()
    for note in (text for column, text in row.cells.items() if column in layout.notes):
        if mentioned := _KEYWORD.findall(fold(note)):
            marks |= marks_in(note)
            if missed := [word for word in mentioned if NOTES[word] not in {*marks, "points"}]:
                words = {"note": quoted(note), "word": quoted(missed[0])}
                warnings.append(Caution("only_a_note", row=row.number, **words))
    return frozenset(marks)


def _caller(layout: Layout, row: Row, cells: tuple[Cell, ...]) -> Seat | None:
    seats = [seat for seat, cell in enumerate(cells) if cell.starred]
    called = _text(row, layout.caller)
    named = _seats_called(layout, called)
    if layout.caller is not None and len(named) != 1:
        if not cell_of(called).is_nothing and meaning(called, NOTES) != "showdown":
            raise row.refusal("unknown_caller", layout.caller, value=quoted(tidy(called)))
    elif named and named[0] not in seats:
        seats.insert(0, named[0])
    if len(seats) > 1:
        one, other = (quoted(layout.names[seat]) for seat in seats[:2])
        raise row.refusal("two_callers", layout.columns[seats[1]], one=one, other=other)
    return seats[0] if seats else None


def _seats_called(layout: Layout, called: str) -> list[Seat]:
    if not called:
        return []
    headings = list(enumerate(layout.header.cells[column] for column in layout.columns))
    exactly = [seat for seat, heading in headings if heading == called]
    return exactly or [seat for seat, heading in headings if fold(heading) == fold(called)]


def _check_order(rounds: list[Line], column: int, warnings: list[Caution]) -> None:
    """Rounds that were sorted, pasted twice or run on into a second game would add up wrongly."""
    before, unnumbered = None, 0
    for line in rounds:
        if line.number is None:
            unnumbered += 1
            continue
        if before is not None and line.number <= before:
            raise line.row.refusal("round_order", column, round=line.number, before=before)
        if before is not None and line.number > before + unnumbered + 1:
            row = line.row.number
            warnings.append(Caution("round_skipped", row=row, round=line.number, before=before))
        before, unnumbered = line.number, 0
