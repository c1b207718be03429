"""Reads the cells of an Excel workbook: a zip of XML files."""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from yaniv._core.errors import Refusal
from yaniv._sheets.grid import Row, check_size, gather
from yaniv._sheets.words import A_DATE, tidy

_REFERENCE = re.compile(r"\$?([A-Z]{1,3})\$?[0-9]{1,7}")
_ESCAPE = re.compile("_x([0-9A-Ca-cEeFf][0-9A-Fa-f]{3})_")  # any but half of a surrogate pair
_DATE_FORMATS = {*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59)}
_LITERALS = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].')
_LONGEST_FORMAT = 255
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, OSError, RuntimeError),
    *(LookupError, ValueError, OverflowError),
)


def worksheets_of(data: bytes) -> dict[str, list[Row]]:
    """The rows of each worksheet that is not hidden, by its name."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _Workbook(archive).worksheets()
    except Refusal:
        raise
    except _DAMAGE:
        raise Refusal("sheet_damaged") from None


class _Workbook:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        _check_kind(archive.namelist())
        check_size(sum(part.file_size for part in archive.infolist()))
        self._archive = archive
        self._unpacked = 0
        self._strings: list[str] = []
        self._date_styles: set[int] = set()

    def worksheets(self) -> dict[str, list[Row]]:
        book = next((path for _, kind, path in self._links("") if kind == "officeDocument"), "")
        paths = {}
        for key, kind, path in self._links(book):
            if kind == "sharedStrings":
                self._strings = [_text(item) for item in self._part(path).iter("si")]
            elif kind == "styles":
                self._date_styles = _date_styles(self._part(path))
            elif kind == "worksheet":
                paths[key] = path
        return {
            sheet.attrib["name"]: gather(self._cells(self._part(paths[sheet.attrib["id"]])))
            for sheet in self._part(book).iter("sheet")
            if sheet.get("id") in paths and sheet.get("state", "visible") == "visible"
        }

    def _links(self, path: str) -> Iterator[tuple[str, str, str]]:
        folder, name = posixpath.split(path)
        for link in self._part(posixpath.join(folder, "_rels", f"{name}.rels")):
            target = posixpath.normpath(posixpath.join(folder, link.attrib["Target"]))
            yield link.attrib["Id"], posixpath.basename(link.attrib["Type"]), target.lstrip("/")

    def _part(self, path: str) -> Element:
        part = self._archive.getinfo(path)
        self._unpacked += part.file_size  # one part may be linked to many times
        check_size(self._unpacked)
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refusal("sheet_damaged")  # the other methods can't be stopped at a size
        with self._archive.open(part) as file:
            return _parse(file.read(part.file_size))

    def _cells(self, worksheet: Element) -> Iterator[tuple[int, int, str]]:
        number = 0
        for row in worksheet.iterfind("sheetData/row"):
            above, number, column = number, int(row.get("r", number + 1)), -1
            for cell in row.iterfind("c"):
                before, column = column, _column(cell.get("r"), column + 1)
                if number <= above or column <= before:
                    raise Refusal("sheet_damaged")
                if tidy(text := self._shown(cell)):
                    yield number, column, text

    def _shown(self, cell: Element) -> str:
        kind, value = cell.get("t", "n"), cell.findtext("v") or ""
        if kind == "inlineStr":
            return "".join(map(_text, cell.iterfind("is")))
        if not value:
            # Some programs save a formula without working it out.
            formula = cell.findtext("f")
            return "" if formula is None or kind == "str" else f"={formula}"
        if kind == "s":
            return self._strings[int(value)]
        if kind == "b":
            return "FALSE" if value == "0" else "TRUE"
        if kind != "n":
            return value.strip()
        number = float(value)
        if int(cell.get("s", 0)) in self._date_styles:
            return A_DATE
        # Four places, since `1.234` in a text sheet is a thousand and more.
        return str(round(number)) if abs(number - round(number)) < 1e-9 else f"{number:.4f}"


def _check_kind(names: list[str]) -> None:
    for ending, kind in ("content.xml", ".ods"), (".iwa", ".numbers"), ("workbook.bin", ".xlsb"):
        if any(name.endswith(ending) for name in names):
            raise Refusal("sheet_other_kind", kind=kind)


def _parse(xml: bytes) -> Element:
    """A tree without namespaces, which differ between the programs that write workbooks."""

    def start(tag: str, attributes: dict[str, str]) -> None:
        tree.start(_local(tag), {_local(name): value for name, value in attributes.items()})

    def refuse(*_: object) -> None:
        raise Refusal("sheet_damaged")  # no workbook has a doctype, and its entities can explode

    tree, parser = TreeBuilder(), expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = refuse
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda tag: tree.end(_local(tag))
    parser.CharacterDataHandler = tree.data
    parser.Parse(xml, True)
    return tree.close()


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _text(item: Element) -> str:
    """A string, which may be in several runs of formatting."""
    text = "".join(run.text or "" for run in (*item.iterfind("t"), *item.iterfind("r/t")))
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text).strip()


def _column(reference: str | None, otherwise: int) -> int:
    if reference is None:
        return otherwise
    found = _REFERENCE.fullmatch(reference)
    if found is None:
        raise Refusal("sheet_damaged")
    return sum(26**place * (ord(letter) - 64) for place, letter in enumerate(found[1][::-1])) - 1


def _date_styles(styles: Element) -> set[int]:
    formats = set(_DATE_FORMATS)
    for custom in styles.iterfind("numFmts/numFmt"):
        code = _LITERALS.sub("", custom.get("formatCode", "")[:_LONGEST_FORMAT]).lower()
        is_date = re.search("[dmyhs]", code) and code != "standard"
        (formats.add if is_date else formats.discard)(int(custom.attrib["numFmtId"]))
    used = enumerate(styles.iterfind("cellXfs/xf"))
    return {place for place, style in used if int(style.get("numFmtId", 0)) in formats}
