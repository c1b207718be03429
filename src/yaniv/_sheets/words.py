"""What people write in cells: numbers, and keywords in four languages."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from yaniv._sheets.grid import MOST_CELLS

_DIRECTION_MARKS = "\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
_UNSEEN = re.compile(f"[{_DIRECTION_MARKS}]")
_POINTING = re.compile("[\u0591-\u05bd\u05bf-\u05c7\u200c\u200d]")
A_DATE = "#date"  # stands for a workbook's number that is formatted as one
_DATE = re.compile(rf"{A_DATE}|\d{{1,4}}[-/.]\d\d?[-/.]\d|\d\d?[-/](?:\d|[^\W\d]{{3}})")
_LONGEST = 500  # of a cell that is read; no name or number comes near it


def _vocabulary(**meanings: str) -> Mapping[str, str]:
    return {fold(word): key for key, words in meanings.items() for word in words.split("|")}


def tidy(text: str) -> str:
    """Text without the spaces and direction marks that come with typing and pasting."""
    short = text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"
    return " ".join(_UNSEEN.sub("", short).split())


@lru_cache(maxsize=MOST_CELLS)  # each cell is looked at many times, a column at a time
def fold(text: str) -> str:
    """Equal for spellings that a reader takes to be the same."""
    bare = _POINTING.sub("", unicodedata.normalize("NFKC", tidy(text))).casefold()
    return re.sub("[\"״“”׳’]|''", "'", bare).replace("ё", "е")


HEADINGS = _vocabulary(
    round="round|rounds|round no|round number|round #|rnd|rd|hand|deal|game|#|no|nr|№"
    "|סיבוב|סבב|סיבובים|משחק|מס'|מספר|מספר סיבוב|раунд|раунды|кон|круг|тур|партия|игра|номер"
    "|राउन्ड|राउण्ड|राउंड|चरण|खेल|क्र.सं|सि.नं",
    caller="caller|called|called by|call|who called|מכריז|מכריזה|המכריז|הכריז|הכרזה|מי הכריז"
    "|yaniv caller|called yaniv|who called yaniv|מי קרא|מי אמר|קריאה|кто сказал|вызвал"
    "|קורא|הקורא|объявил|объявила|объявил(а)|объявивший|объявляющий|объявление|кто объявил"
    "|कल|कलर|कल गर्ने|घोषणा|घोषणा गर्ने|बोल्ने",
    note="note|notes|comment|comments|remark|remarks|הערה|הערות|заметка|заметки|примечание"
    "|примечания|комментарий|टिप्पणी|नोट|कैफियत",
    other="date|time|day|place|dealer|winner|total|sum|תאריך|שעה|מקום|מחלק|מנצח|סה'כ|סכום"
    "|totals|running total|cumulative"
    "|дата|время|место|сдающий|победитель|итого|всего|сумма|मिति|समय|ठाउँ|विजेता|जम्मा",
)
LABELS = _vocabulary(
    start="start|opening|carried over|התחלה|פתיחה|старт|начало|सुरु|शुरु|सुरू|सुरुवात",
    total="total|totals|sum|subtotal|grand total|final|סה'כ|סהכ|סך הכל|סך הכול|סכום|סיכום"
    "|итого|итог|всего|сумма|जम्मा|कुल|योग",
    join="join|joins|joined",
    left="left",
)
NOTES = _vocabulary(
    foul="foul|עבירה|פאול|фол|फाउल",
    wrong_word="wrong word|wrong-word|wrong_word|מילה לא נכונה|מילה שגויה|не то слово"
    "|неверное слово|गलत शब्द",
    showdown="showdown|show down|חשיפה|вскрытие|सबैको शो|शोडाउन",
    points="points",
)
_STATES = _vocabulary(
    left="left|quit|resigned|עזב|עזבה|פרש|פרשה|ушел|ушла|вышел|вышла|छोड्यो|छोडे|छोडेको|छोड्नुभयो",
    out="out|absent|בחוץ|הודח|הודחה|выбыл|выбыла|вне игры|बाहिर|आउट",
    crossed="x|×|х|n/a",
    highest="highest",
)
# Yaniv is also a first name, so these head a column of callers only if it holds no numbers.
CALL_WORDS = _vocabulary(call="yaniv|יניב|янив|यानिभ|jhyap|झ्याप")


def meaning(text: str, vocabulary: Mapping[str, str]) -> str | None:
    return vocabulary.get(fold(text).strip(" .:!?"))


class Cell(NamedTuple):
    kind: Literal["number", "blank", "dash", "left", "out", "crossed", "highest", "unclear", "text"]
    number: int = 0
    starred: bool = False

    @property
    def is_nothing(self) -> bool:
        return self.kind in ("blank", "dash")

    @property
    def is_zero(self) -> bool:
        return self.is_nothing or (self.kind == "number" and self.number == 0)


_WHOLE = re.compile(r"\+?(\d{1,9})(?:[.,]0*)?")
_EXPONENT = re.compile(r"\d(?:[.,]\d{1,15})?e\+0\d")
_THOUSANDS = re.compile(r"(?!0)\d{1,3}(?:[., ']\d{3}){1,2}")
_THOUSAND_OR_UNIT = re.compile(r"(?!0)\d{1,3}[.,]000")
_KEPT_AS_TEXT = re.compile(r"='(.*)'|'(.*)")  # ="5" and '5
_DASHES = re.compile("[-\u2010-\u2015\u2212\u05be]+")


@lru_cache(maxsize=MOST_CELLS)
def cell_of(text: str) -> Cell:
    written = fold(text)
    if wrapped := _KEPT_AS_TEXT.fullmatch(written):
        written = wrapped[1] or wrapped[2] or ""
    bare = written.strip("* ")
    starred = bare != written
    if _THOUSAND_OR_UNIT.fullmatch(bare):
        return Cell("unclear")
    if whole := _WHOLE.fullmatch(bare):
        return Cell("number", int(whole[1]), starred)
    if _THOUSANDS.fullmatch(bare):
        return Cell("number", int(re.sub(r"\D", "", bare)), starred)
    if _EXPONENT.fullmatch(bare) and (number := round(float(bare.replace(",", ".")), 6)) % 1 == 0:
        return Cell("number", int(number), starred)
    if not bare or _DASHES.fullmatch(bare):
        return Cell("dash" if bare else "blank", 0, starred)
    match meaning(written, _STATES):
        case "left" | "out" | "crossed" | "highest" as state:
            return Cell(state)
    return Cell("text")


def is_number(text: str) -> bool:
    return cell_of(text).kind in ("number", "unclear")


def is_wording(text: str) -> bool:
    """Whether this is a name or a remark, rather than a value or a slip in typing one."""
    return cell_of(text).kind == "text" and not re.match(r"[-+*=(]?\d|#.|\?+$", fold(text))


def is_date(text: str) -> bool:
    return bool(_DATE.match(fold(text)))


def marks_in(note: str) -> set[str]:
    """The keywords that a note is made of, as in `foul + wrong word`."""
    parts = re.split(r"[+,;/&()]| and | и | र ", fold(note))
    return {mark for part in parts if (mark := meaning(part, NOTES))}
