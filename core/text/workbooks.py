"""The sheets of .xlsx and .ods workbooks, as tab-separated text."""

import csv
import io
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

from core.base.errors import SandsawError
from core.base.progress import Progress, tracked
from core.text.lines import SAMPLE, too_many
from core.text.notes import Notes
from core.text.number_formats import general

ZIP_MAGIC = b"PK\3\4"
MAX_CELLS = 2**24
MAX_UNPACKED_BYTES = 2**28

_MOST_TEXT = 2**31
_CELL_PARTS = re.compile(r"content\.xml|xl/(?:sharedStrings|worksheets/[^/]+)\.xml", re.IGNORECASE)
_XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]{1,7})(\d{1,10})[^<>]*+(?<!/)>""")
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(\s[^<>]*+)?>")
_REPEATS = re.compile(rb"""-repeated=["'](\d{1,18})""")
_TEXT = re.compile(rb">([^<>]++)<")
_LONG_TEXT = re.compile(rb">([^<>]{100,}+)")
_NO_VALUE = re.compile(rb' t="e"|value-type="error"|</f>(?:<v ?/>|<v></v>|</c>)')


class WorkbookSheet(NamedTuple):
    """A line of the tab-separated `text` has its row's number."""

    name: str
    text: str
    notices: tuple[str, ...] = ()


def sheets(data: bytes, notes: Notes, progress: Progress) -> list[WorkbookSheet]:
    """The values of each visible sheet that holds any."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    found, as_value = [], partial(general, digits=15)
    with opened(io.BytesIO(data)) as archive:
        check_parts(archive, MAX_CELLS, notes, progress)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata:
            if (about.typ, about.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
                sheet = book.get_sheet_by_name(about.name)
                if sheet.start is not None:
                    rows = (map(as_value, row[-sheet.width :]) for row in sheet.iter_rows())
                    found.append(WorkbookSheet(about.name, as_text(rows, progress)))
    return found


def as_text(rows: Iterable[Iterable[str]], progress: Progress) -> str:
    table = csv.writer(text := io.StringIO(), delimiter="\t", lineterminator="\n")
    for row in rows:
        table.writerow(row)
        progress(1)
    return text.getvalue()


def first_words(path: Path) -> list[str]:
    """The text in a workbook's first cells, without reading it all."""
    with opened(path) as archive:
        parts = sorted(filter(_CELL_PARTS.fullmatch, archive.namelist()))[:4]
        starts = b"".join(archive.open(name).read(4 * SAMPLE) for name in parts)
    return [word.decode(errors="ignore") for word in _TEXT.findall(starts) if word.isalpha()]


@contextmanager
def opened(source: Path | io.BytesIO) -> Iterator[ZipFile]:
    """The libraries raise all sorts of errors on a damaged workbook."""
    from python_calamine import CalamineError

    sorts = (EOFError, OSError, RuntimeError, ValueError, SyntaxError, LookupError, TypeError)
    try:
        with ZipFile(source) as archive:
            yield archive
    except SandsawError:
        raise
    except (BadZipFile, zlib.error, CalamineError, ExpatError, *sorts):
        raise SandsawError(
            "The file is a zip archive, but no .xlsx or .ods workbook that can be read. "
            "Save the sheet as CSV, or the array as .npy."
        ) from None


def check_parts(archive: ZipFile, most_cells: int, notes: Notes, progress: Progress) -> None:
    """Calamine fills in every cell up to the farthest, and ends the process if memory runs out."""
    parts = [part for part in archive.infolist() if part.filename.lower().endswith(".xml")]
    if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        raise too_many("bytes in the unpacked workbook", MAX_UNPACKED_BYTES)
    cells = longest = 0
    for part in parts:
        xml = archive.open(part).read(part.file_size + 1)
        cells += _xlsx_area(xml, progress) + _ods_area(xml, progress)
        longest = max(longest, *map(len, _LONG_TEXT.findall(xml)), 0)
        if cells > most_cells:
            raise too_many("cells between A1 and the last filled one", most_cells)
        if _NO_VALUE.search(xml):
            notes.add("Some formulas have no saved value, or an error; they were read as empty.")
    if cells * longest > _MOST_TEXT:  # one text may be shared by any number of cells
        raise SandsawError("The workbook's cells are too many for such long texts. Save it as CSV.")


def _xlsx_area(xml: bytes, progress: Progress) -> int:
    columns, height = set(), 0
    for cell in tracked(_XLSX_CELL.finditer(xml), progress, len(xml) // 30):
        columns.add(cell[1])
        height = max(height, int(cell[2]))
    last = max(columns, key=lambda letters: (len(letters), letters), default=b"")
    return height * sum((letter - 64) * 26**place for place, letter in enumerate(last[::-1]))


def _ods_area(xml: bytes, progress: Progress) -> int:
    area = width = height = x = y = 0
    for tag in tracked(_ODS_TAG.finditer(xml), progress, len(xml) // 100):
        repeats = _REPEATS.search(tag[0])
        count = int(repeats[1]) if repeats else 1
        if tag[1] == b"table":
            area, width, height, y = area + width * height, 0, 0, 0
        elif tag[1] == b"table-row":
            x, y = 0, y + count
        else:
            x += count
            if b"value" in tag[0] or b"formula" in tag[0]:
                width, height = max(width, x), y
    return area + width * height
