"""Tells Windows' Hebrew, Cyrillic and Western encodings apart, by how words are spelled.

Hebrew's letters have the same bytes as Cyrillic's small ones, so each word votes for every
language that could have spelled it. Without a clear winner, nothing is guessed.
"""

import re
from collections.abc import Callable

from yaniv._core.errors import Refusal, quoted

_SAMPLE = 100_000
# Quotes, dashes and the like, which the three encodings share.
_PUNCTUATION = b"\x82\x84\x85\x91\x92\x93\x94\x95\x96\x97\xa0\xab\xb0\xb7\xb9\xbb"
_TO_SPACES = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION))
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
_SOME_UTF8 = re.compile(rb"(?:[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}){2}")

_HEBREW_MARKS = re.compile("(?<=[א-ת])[\u05b0-\u05c2\u05f3\u05f4]{1,3}|[\u200e\u200f]")
# Five letters have one form at a word's end, and another elsewhere.
_HEBREW_WORD = re.compile("(?:(?![ךםןףץ])[א-ת])*(?![כמנ])[א-ת]|[כמנ]")
_CYRILLIC_WORD = re.compile("[а-яёіїєґў]+")
_VOWEL, _CONSONANT = "[аеёиоуыэюя]", "[бвгджзклмнпрстфхцчшщ]"
# Endings that few Russian names have, and many Hebrew ones share bytes with, are left out.
_SYLLABLES = re.compile(
    f"{_CONSONANT}{{0,2}}{_VOWEL}(?:(?:й?{_CONSONANT}{{1,3}}ь?|й){_VOWEL}|[яю])*"
    f"(?:[бвгдзйклмнрстх]|[кн][сдт]|{_CONSONANT}ь)?(?<!у)"
)


def code_page_of(data: bytes) -> str | None:
    if _SOME_UTF8.search(data, 0, _SAMPLE):
        return None  # damaged UTF-8
    spelled = dict.fromkeys(_WORD.findall(data[:_SAMPLE].translate(_TO_SPACES)))
    foreign = [word for word in spelled if not word.isascii()]
    words = [word for word in foreign if len(word) > 1] or foreign
    if not words:
        return "cp1252"
    votes = {
        page: sum(could_spell(word.decode(page, "replace")) for word in words)
        for page, could_spell in _LANGUAGES.items()
    }
    best, second, _ = sorted(votes, key=votes.__getitem__, reverse=True)
    if votes[best] * 2 <= len(words):
        return None
    if votes[best] == votes[second]:
        one, other = (quoted(words[0].decode(page, "replace")) for page in (best, second))
        raise Refusal("sheet_encoding", one=one, other=other)
    return best


def _is_hebrew(word: str) -> bool:
    # The commonest ending of Russian names reads as a rare one in Hebrew.
    if word[3:].endswith("א") and _is_cyrillic(
        word.encode("cp1255", "replace").decode("cp1251", "replace")
    ):
        return False
    return bool(_HEBREW_WORD.fullmatch(_HEBREW_MARKS.sub("", word)))


def _is_cyrillic(word: str) -> bool:
    if not _CYRILLIC_WORD.fullmatch(word.lower()):
        return False
    return word.istitle() or word.isupper() or bool(_SYLLABLES.fullmatch(word))


def _is_western(word: str) -> bool:
    has_plain_letters = any(letter.isascii() for letter in word)
    return has_plain_letters and word.isalpha() and (word[1:].islower() or word.isupper())


_LANGUAGES: dict[str, Callable[[str], bool]] = {
    "cp1255": _is_hebrew,
    "cp1251": _is_cyrillic,
    "cp1252": _is_western,
}
