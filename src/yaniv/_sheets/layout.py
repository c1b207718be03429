"""Finds a sheet's header, and what each of its columns is for."""

import re
from typing import NamedTuple

from yaniv._core.errors import Refusal, quoted
from yaniv._core.rules import MIN_PLAYERS, Rules, check_player_count
from yaniv._sheets import exported
from yaniv._sheets.grid import MOST_CELLS_IN_A_ROW, Row, column_name
from yaniv._sheets.model import LONGEST_NAME
from yaniv._sheets.words import (
    CALL_WORDS,
    HEADINGS,
    LABELS,
    cell_of,
    fold,
    is_number,
    is_wording,
    meaning,
    tidy,
)

_MOST_TITLE_ROWS = 50
_NUMBERED = re.compile(r"(\D{0,20}?)[- #.]*(\d{1,9})(?:[.):]|st|nd|rd|th)?")


class Layout(NamedTuple):
    rules: Rules | None  # only an exported sheet has its own
    header: Row
    body: list[Row]
    names: tuple[str, ...]
    columns: tuple[int, ...]  # the players'
    round: int | None
    caller: int | None
    notes: tuple[int, ...]
    passed_over: tuple[int, ...]  # columns that somebody may have meant as players


def layout_of(rows: list[Row]) -> Layout:
    rules, place = _own_rules(rows)
    if rules is None:
        place = _header_place(rows)
    header, body = rows[place], rows[place + 1 :]
    roles = _roles(header, body) if rules is None else _exported_roles(header)
    _add_unheaded(roles, header, body)
    _find_text_columns(roles, header, body)

    def having(role: str) -> tuple[int, ...]:
        return tuple(column for column in sorted(roles) if roles[column] == role)

    columns, rounds, callers = having("player"), having("round"), having("caller")
    check_player_count(len(columns))
    read_name = _typed_name if rules is None else exported.name_in
    names = tuple(read_name(header.cells[column]) for column in columns)
    for column, name in zip(columns, names, strict=True):
        if len(name) > LONGEST_NAME:
            raise header.refusal("long_name", column, longest=LONGEST_NAME)
    for same in rounds, callers:
        if len(same) > 1:
            raise header.refusal("heading_twice", same[1], other=column_name(same[0]))
    if rules is None:
        _check_distinct(header, columns)
        if not rounds and _counts_up(_texts(body, columns[0])):
            raise header.refusal("round_or_player", columns[0], name=quoted(names[0]))
    round_column, caller = next(iter(rounds), None), next(iter(callers), None)
    notes = having("note") + having("text")
    numbered = (c for c in having("other") if any(map(is_number, _texts(body, c))))
    passed_over = (*having("text"), *(column for column in numbered if column in header.cells))
    return Layout(rules, header, body, names, columns, round_column, caller, notes, passed_over)


def round_number(label: str) -> int | None:
    """The number in `3`, `3.`, `R3` or `Round 3`."""
    if cell_of(label).kind == "number":
        return cell_of(label).number
    found = _NUMBERED.fullmatch(fold(label))
    if found and (found[1] in ("", "r") or meaning(found[1], HEADINGS) == "round"):
        return int(found[2])
    return None


def _own_rules(rows: list[Row]) -> tuple[Rules | None, int]:
    """An exported sheet's rules, and the place of its header."""
    for place, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        for text in row.cells.values():
            if (rules := exported.rules_in(text)) is None:
                continue
            for below in range(place + 1, len(rows)):
                if "round" in map(fold, rows[below].cells.values()):
                    return rules, below
            raise Refusal("sheet_no_header")
    return None, 0


def _header_place(rows: list[Row]) -> int:
    """The row that heads a round or caller column, or else the last row of names over numbers."""
    found = None
    for place, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        texts = list(row.cells.values())
        numbers, words = sum(map(is_number, texts)), sum(map(is_wording, texts))
        has_heading = any(meaning(text, HEADINGS) in ("round", "caller") for text in texts)
        is_first_round = found is not None and numbers > 0  # its note may be such a word
        if (
            has_heading
            and not is_first_round
            and len(texts) > 2
            and _spans(row, rows[place + 1 : place + 2])
        ):
            return place
        if words > 1 and not numbers:
            found = place
        elif found is not None and (numbers > 1 or (numbers and not words)):
            break
        elif numbers > 1 and not words:
            break  # scores with no names over them
    if found is None:
        raise Refusal("sheet_no_header")
    return found


def _spans(row: Row, below: list[Row]) -> bool:
    """False for a title such as `Game, Yaniv, Pokhara`, which has the names under it."""
    return not any(len(r.cells) > 1 and all(map(is_wording, r.cells.values())) for r in below)


def _exported_roles(header: Row) -> dict[int, str]:
    """A player may be called Round, so only the outermost of such headings count."""
    roles = dict.fromkeys(header.cells, "player")
    for role, outermost in ("round", min), ("caller", max), ("note", max):
        if columns := [column for column, text in header.cells.items() if fold(text) == role]:
            roles[outermost(columns)] = role
    return roles


def _roles(header: Row, body: list[Row]) -> dict[int, str]:
    roles = {column: meaning(text, HEADINGS) or "player" for column, text in header.cells.items()}
    names = {fold(header.cells[column]) for column in roles if roles[column] == "player"}
    for column, heading in header.cells.items():
        if _is_total_of(heading, names):
            roles[column] = "other"
        if meaning(heading, CALL_WORDS) and "caller" not in roles.values():
            texts = _texts(body, column)
            if not any(map(is_number, texts)) and names.intersection(map(fold, texts)):
                roles[column] = "caller"
    # `Game` beside `Round` is not a second count of rounds.
    rounds = [column for column in roles if roles[column] == "round"]
    for column in rounds:
        if len(rounds) > 1 and len(set(_texts(body, column))) == 1 < len(body):
            roles[column] = "other"
    return roles


def _is_total_of(heading: str, names: set[str]) -> bool:
    """Such as `Dana total` or `Total (Dana)`, beside a column headed `Dana`."""
    whole = fold(heading)
    rests = (whole.replace(name, "", 1) for name in names if name in whole)
    return any(meaning(re.sub(r"^'s |[-()]", "", rest), LABELS) == "total" for rest in rests)


def _add_unheaded(roles: dict[int, str], header: Row, body: list[Row]) -> None:
    """A column with no heading may count the rows or hold notes, but may not hold scores."""
    unheaded: dict[int, list[Row]] = {}
    for row in body:
        for column in row.cells.keys() - roles.keys():
            unheaded.setdefault(column, []).append(row)
    if len(unheaded) > MOST_CELLS_IN_A_ROW:
        raise Refusal("sheet_no_header")
    first_headed = min(roles)
    for column, rows in sorted(unheaded.items()):
        texts = [row.cells[column] for row in rows]
        counted = [round_number(text) for text in texts if not meaning(text, LABELS)]
        is_index = column < first_headed and _is_count(counted)
        if is_index:
            roles[column] = "other" if "round" in roles.values() else "round"
            continue
        for row in rows:
            if is_number(row.cells[column]):
                raise row.refusal("no_name", column)
        _check_not_callers(roles, header, column, texts)
        roles[column] = "note"


def _find_text_columns(roles: dict[int, str], header: Row, body: list[Row]) -> None:
    """A column of words, before or after the scores, is not a player whatever its heading."""
    players = {c: _texts(body, c) for c in sorted(roles) if roles[c] == "player"}
    scored = [column for column, texts in players.items() if any(map(is_number, texts))]
    for column, texts in players.items():
        if len(scored) < MIN_PLAYERS or scored[0] <= column <= scored[-1] or not texts:
            continue
        if all(is_wording(text) and text[0] != "=" for text in texts):
            _check_not_callers(roles, header, column, texts)
            roles[column] = "text"


def _check_not_callers(roles: dict[int, str], header: Row, column: int, texts: list[str]) -> None:
    """Taking callers for notes would turn hands into points."""
    names = {fold(text) for other, text in header.cells.items() if roles[other] == "player"}
    if "caller" not in roles.values() and names.intersection(map(fold, texts)):
        raise header.refusal("names_column", column)


def _is_count(numbers: list[int | None]) -> bool:
    return any(numbers == list(range(first, first + len(numbers))) for first in (0, 1))


def _counts_up(texts: list[str]) -> bool:
    return len(texts) > 2 and [cell_of(t).number for t in texts] == list(range(1, len(texts) + 1))


def _texts(body: list[Row], column: int) -> list[str]:
    return [row.cells[column] for row in body if column in row.cells]


def _typed_name(text: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from taking it for a formula."""
    return re.sub("^'(?=[-+=@])", "", tidy(text))


def _check_distinct(header: Row, columns: tuple[int, ...]) -> None:
    seen: dict[str, int] = {}
    for column in columns:
        first = seen.setdefault(fold(header.cells[column]), column)
        if first != column:
            raise header.refusal("heading_twice", column, other=column_name(first))
