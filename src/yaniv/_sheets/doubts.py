"""What a sheet's numbers say about how it was kept: what they are, and what a gap means."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal

from yaniv._core import scoring
from yaniv._core.errors import quoted
from yaniv._core.rules import Rules
from yaniv._core.scoring import Seat
from yaniv._sheets.layout import Layout
from yaniv._sheets.lines import Line
from yaniv._sheets.words import Cell

Cells = Literal["hands", "points", "totals"]

_SLIPS_IN = 10  # running totals are still suspected if one step in this many falls


def could_be_totals(lines: list[Line], rules: Rules) -> bool:
    """Whether the columns climb, as running totals do and points soon fail to."""
    steps = list(_steps([line for line in lines if line.kind in ("start", "round")]))
    if not any(after > before for before, after in steps):
        return False
    falls = sum(after < before and not _could_be_reduced(after, rules) for before, after in steps)
    has_begun = sum(line.kind == "round" for line in lines) > 1 or any(b for b, _ in steps)
    return has_begun and falls * _SLIPS_IN <= sum(before != after for before, after in steps)


def _steps(lines: list[Line]) -> Iterator[tuple[int, int]]:
    for column in zip(*(line.cells for line in lines), strict=True):
        yield from pairwise(cell.number for cell in column if cell.kind == "number")


def _could_be_reduced(total: int, rules: Rules) -> bool:
    """The table may have played with reductions and not said so."""
    is_round = total > 0 and total % (scoring.REDUCTION_STEP // 2) == 0
    return is_round or before_reduction(total, 0, rules) is not None


def before_reduction(total: int, above: int, rules: Rules) -> int | None:
    """The least total over `above` that the rules reduce to this one."""
    named = (2 * total, total + scoring.REDUCTION_STEP)
    landings = named if isinstance(rules.reduction, str) else rules.reduction
    found = (t for t in landings if t > max(above, total) and scoring.reduced(t, rules) == total)
    return min(found, default=None)


def callers_look_scored(rounds: list[Line], lines: list[Line], rules: Rules) -> bool:
    """Whether a sheet names its callers, yet seems to hold points or totals rather than hands."""
    called = [
        line.cells[line.caller].number
        for line in rounds
        if line.caller is not None and "foul" not in line.marks
    ]
    too_high = [value for value in called if value > scoring.highest_call(rules)]
    if not too_high:
        return False
    as_points = all(value == 0 or value >= max(rules.asaf_penalty, 1) for value in called)
    has_penalty = rules.asaf_penalty > scoring.highest_call(rules)
    return (as_points and has_penalty) or (len(rounds) > 2 and could_be_totals(lines, rules))


def first_rounds(layout: Layout, rounds: list[Line], cells: Cells, rules: Rules) -> list[int]:
    """The round, from 0, in which each player first plays: one past the last if never."""
    firsts = [
        next((n for n, line in enumerate(rounds) if _plays(line, seat)), len(rounds))
        for seat in range(len(layout.names))
    ]
    if cells == "hands":
        return firsts
    if cells == "totals":
        rounds = list(_as_gains(rounds))
    written = list(firsts)
    complete = [line for n, line in enumerate(rounds) if n >= max(written)]
    if not all(has_winner(line) or _could_be_asaf(line, rules) for line in complete):
        # Where rounds have no winner on 0, a blank is not a win; but a dash is still 0.
        dashes = (
            next((n for n in range(first) if rounds[n].cells[seat].kind == "dash"), first)
            for seat, first in enumerate(firsts)
        )
        return list(dashes)

    # A winner's cell is often left empty, so a round with no other winner was a newcomer's.
    zeros = {
        cell.kind
        for n, line in enumerate(rounds)
        for seat, cell in enumerate(line.cells)
        if n >= written[seat] and cell.is_zero
    }
    for n, line in enumerate(rounds[: max(written)]):
        waiting = [s for s, first in enumerate(firsts) if first > n and line.cells[s].is_nothing]
        if not waiting or _won_by_player(line, n, firsts):
            continue
        seat, *others = sorted(waiting, key=lambda s: (written[s], line.cells[s].kind != "dash"))
        is_clear = all(
            (written[s], line.cells[s].kind) != (written[seat], line.cells[seat].kind)
            for s in others
        )
        needs_winner = sum(first <= n for first in firsts) < 2 or not _could_be_asaf(line, rules)
        if not needs_winner:
            later = range(n + 1, written[seat])
            if any(_won_by_player(rounds[m], m, firsts) for m in later):
                continue  # still not there in a later round
            if line.cells[seat].kind == "blank":
                if zeros and "blank" not in zeros:
                    continue
                is_clear &= zeros == {"blank"}
        if not is_clear and cells == "points":
            name = quoted(layout.names[seat])
            raise line.row.refusal("won_or_absent", layout.columns[seat], name=name)
        firsts[seat] = n
    return firsts


def _plays(line: Line, seat: Seat) -> bool:
    return line.cells[seat].kind == "number" or line.caller == seat


def _won_by_player(line: Line, number: int, firsts: list[int]) -> bool:
    return any(cell.is_zero and firsts[seat] <= number for seat, cell in enumerate(line.cells))


def has_winner(line: Line) -> bool:
    return any(cell.is_zero for cell in line.cells)


def _could_be_asaf(line: Line, rules: Rules) -> bool:
    return "showdown" in line.marks or any(c.number >= rules.asaf_penalty for c in line.cells)


def lacks_winner(line: Line, rules: Rules) -> bool:
    """Whether these can't be the points of a round that somebody called."""
    return not has_winner(line) and not _could_be_asaf(line, rules)


def _as_gains(rounds: list[Line]) -> Iterator[Line]:
    totals: dict[Seat, int] = {}
    for line in rounds:
        cells = list(line.cells)
        for seat, cell in enumerate(line.cells):
            if cell.kind == "number":
                cells[seat] = Cell("number", abs(cell.number - totals.get(seat, 0)))
                totals[seat] = cell.number
        yield line._replace(cells=tuple(cells))


def stops_at(rounds: list[Line], seat: Seat, cells: Cells) -> Line | None:
    """Where a player's cells stop for good, if the gaps after it can't all be wins."""
    gaps = []
    for line in reversed(rounds):
        if not line.cells[seat].is_nothing or line.caller == seat:
            break
        gaps.append(line)
    if len(gaps) < 2 or cells == "totals":
        return None
    lost = (any(c.kind == "number" and c.is_zero for c in line.cells) for line in gaps)
    return gaps[-1] if cells == "hands" or sum(lost) > 1 else None
