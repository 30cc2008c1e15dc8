"""The one way in for pieces, whether opened, dropped, pasted or piped."""

import re
import warnings
from typing import Any

from core.base.errors import SandsawError
from core.base.files import FilePath, decode_text, read_file
from core.base.progress import Progress, no_progress
from core.puzzle.diagnosis.wording import show_value
from core.puzzle.formats.eternity import looks_like_eternity, read_eternity
from core.puzzle.formats.result import Alternative, PuzzleReading
from core.puzzle.formats.scanning import SIDE_KEY
from core.puzzle.formats.source import read_source
from core.puzzle.formats.tables import HEAD_CHARACTERS, find_header, read_table

__all__ = [
    "PUZZLE_FORMATS",
    "Alternative",
    "PuzzleReading",
    "looks_like_pieces",
    "parse_pieces",
    "read_pieces",
]

PUZZLE_FORMATS = ("json", "table", "eternity")

_FORMAT = re.compile(r"(json|table|eternity)|json:([1-9][0-9]{0,6})")
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")  # in output saved from a terminal
_COLLAPSED_OBJECT = re.compile(r"\[Object\]|\{(?:\.\.\.|…)\}")


def read_pieces(
    path: FilePath,
    *,
    format: str | None = None,
    side_order: str | None = None,
    progress: Progress = no_progress,
) -> list[dict[str, Any]]:
    """The pieces in a file, in its order and with the keys that they came with.

    `format` is "json", "table" or "eternity", and is by default told from the content.
    `side_order` is for the Eternity layout, as in "top,bottom,left,right". Each judgement made in
    reading is issued as a warning.
    """
    reading = parse_pieces(read_file(path), format=format, side_order=side_order, progress=progress)
    for notice in reading.notices:
        warnings.warn(notice, stacklevel=2)
    return list(reading.pieces.pieces)


def parse_pieces(
    data: bytes | str,
    *,
    format: str | None = None,
    side_order: str | None = None,
    progress: Progress = no_progress,
) -> PuzzleReading:
    """The pieces in a file's content. The format "json:2" reads the second of several lists."""
    if isinstance(data, bytes) and data.startswith(_WORKBOOK_MARKS):
        raise SandsawError("This is a workbook or an archive, not text. Save the sheet as CSV.")
    try:
        return _parse(_COLOUR.sub("", decode_text(data)), format, side_order, progress)
    except MemoryError:
        pass  # Leaving the handler frees what was read so far.
    raise SandsawError("There is not enough memory to read this file.")


def looks_like_pieces(text_start: str) -> bool:
    """Whether the start of a file names sides. Bare numbers are taken for a pile."""
    head = text_start[:HEAD_CHARACTERS].replace("\r", "\n")
    keys = {key[0].lower() for key in SIDE_KEY.finditer(head)}
    return bool(("{" in head or "(" in head) and len(keys) > 1) or bool(
        find_header(head) or _COLLAPSED_OBJECT.search(head)
    )


def _parse(
    text: str, format: str | None, side_order: str | None, progress: Progress
) -> PuzzleReading:
    if not text or text.isspace():
        raise SandsawError("The file is empty.")
    chosen = _FORMAT.fullmatch(format or _detect(text))
    if not chosen:
        raise SandsawError(
            f"There is no puzzle format {show_value(format)}. Choose {', '.join(PUZZLE_FORMATS)}."
        )
    if chosen[1] == "eternity":
        return read_eternity(text, side_order, progress)
    if side_order is not None:
        raise SandsawError("A side order is for the Eternity layout; this file names its sides.")
    if chosen[1] == "table":
        return read_table(text, progress)
    return read_source(text, int(chosen[2]) if chosen[2] else None, progress)


def _detect(text: str) -> str:
    head = text[:HEAD_CHARACTERS]
    key = SIDE_KEY.search(head) if "{" in head or "(" in head else None
    # Code may list the four names too, but not above its first bracket.
    header = find_header(re.split(r"[\[{]", head, maxsplit=1)[0] if key else head)
    if header and (header.sides == 4 or not key):
        return "table"
    if not key and looks_like_eternity(head) and not head.lstrip().startswith(("[", "{")):
        return "eternity"
    if key or "{" in head or "[" in head or len(text) > len(head):
        return "json"
    raise SandsawError(
        "The file holds no pieces. Sandsaw reads a list of objects with top, right, bottom and "
        "left, a table with a header that names those, or four numbers to a line."
    )
