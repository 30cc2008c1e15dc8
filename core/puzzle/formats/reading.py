"""The one way in for pieces, whether opened, dropped, pasted or piped."""

import re
from functools import partial
from typing import Any

from core.base.errors import SandsawError
from core.base.files import FilePath, read_file
from core.base.progress import Progress, no_progress
from core.puzzle.formats.eternity import FOUR_NUMBERS, read_eternity
from core.puzzle.formats.result import PuzzleReading
from core.puzzle.formats.scanning import SIDE_KEY
from core.puzzle.formats.source import read_source
from core.puzzle.formats.tables import find_header, read_table
from core.puzzle.model.wording import show_value
from core.text.decoding import plain_text
from core.text.lines import SAMPLE
from core.text.notes import Notes, warn_caller
from core.text.reading import read_text, within_memory
from core.text.wrapping import unwrapped

PUZZLE_FORMATS = ("json", "table", "eternity")

_FORMAT = re.compile(r"(json|table|eternity)|json:([1-9][0-9]{0,6})")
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
    warn_caller(reading.notices)
    return list(reading.pieces.pieces)


def parse_pieces(
    data: bytes | str,
    *,
    format: str | None = None,
    side_order: str | None = None,
    progress: Progress = no_progress,
) -> PuzzleReading:
    """The pieces in a file's content. The format "json:2" reads the second of several lists."""
    return within_memory(lambda: read_text(data, partial(_parse, format, side_order, progress)))


def looks_like_pieces(text_start: str) -> bool:
    """Whether the start of a file names sides. Bare numbers are taken for a pile."""
    head = plain_text(text_start[:SAMPLE])
    keys = {key[0].lower() for key in SIDE_KEY.finditer(head)}
    return bool(("{" in head or "(" in head) and len(keys) > 1) or bool(
        find_header(head) or find_header(unwrapped(head)) or _COLLAPSED_OBJECT.search(head)
    )


def _parse(
    format: str | None, side_order: str | None, progress: Progress, text: str, notes: Notes
) -> PuzzleReading:
    if not text or text.isspace():
        raise SandsawError("The file is empty.")
    chosen = _FORMAT.fullmatch(format or _detect(text))
    if not chosen:
        raise SandsawError(
            f"There is no puzzle format {show_value(format)}. Choose {', '.join(PUZZLE_FORMATS)}."
        )
    if chosen[1] == "eternity":
        return read_eternity(text, side_order, notes, progress)
    if side_order is not None:
        raise SandsawError("A side order is for the Eternity layout; this file names its sides.")
    if chosen[1] == "table":
        return read_table(text, notes, progress)
    return read_source(text, int(chosen[2]) if chosen[2] else None, notes, progress)


def _detect(text: str) -> str:
    head = text[:SAMPLE]
    key = SIDE_KEY.search(head) if "{" in head or "(" in head else None
    # Code may list the four names too, but not above its first bracket.
    header = find_header(re.split(r"[\[{]", head, maxsplit=1)[0] if key else head)
    if header and (header.sides == 4 or not key):
        return "table"
    if not key and FOUR_NUMBERS.search(head) and not head.lstrip().startswith(("[", "{")):
        return "eternity"
    if key or "{" in head or "[" in head or len(text) > len(head):
        return "json"
    raise SandsawError(
        "The file holds no pieces. Sandsaw reads a list of objects with top, right, bottom and "
        "left, a table with a header that names those, or four numbers to a line."
    )
