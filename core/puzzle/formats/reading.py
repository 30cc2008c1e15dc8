"""The one way in for pieces, whether opened, dropped, pasted or piped."""

import re
from functools import partial
from typing import Any

from core.base.errors import SandsawError
from core.base.files import FilePath, read_file
from core.base.progress import Progress, no_progress, part_of
from core.puzzle.formats.borders import with_border, with_evident_border
from core.puzzle.formats.eternity import read_eternity, row_reader
from core.puzzle.formats.headers import find_header
from core.puzzle.formats.numbers import FOUR_DIGITS
from core.puzzle.formats.objects import with_side_keys
from core.puzzle.formats.result import Given, PuzzleReading
from core.puzzle.formats.scanning import SIDE_KEY
from core.puzzle.formats.source import read_source
from core.puzzle.formats.tables import read_table
from core.puzzle.formats.tuples import has_named_tuples
from core.puzzle.model.layout import Size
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
    border: str | int | None = None,
    encoding: str | None = None,
    progress: Progress = no_progress,
) -> list[dict[str, Any]]:
    """The pieces in a file, in its order and with the keys that they came with.

    `format` is "json", "table" or "eternity", and is by default told from the content.
    `side_order` is for sides with no names, as in "top,bottom,left,right". `border` is the ID that
    stands for the border, or "none". `encoding` is for text that is not Unicode, as in "cp1251".
    Each judgement made in reading is issued as a warning.

    >>> from pathlib import Path
    >>> _ = Path("one.json").write_text('[{"top": false, "right": 7, "bottom": 8, "left": false}]')
    >>> len(read_pieces("one.json"))
    1
    """
    reading = parse_pieces(
        read_file(path),
        format=format,
        side_order=side_order,
        border=None if border is None else str(border),
        encoding=encoding,
        progress=progress,
    )
    warn_caller(reading.notices)
    return list(reading.pieces.pieces)


def parse_pieces(
    data: bytes | str,
    *,
    format: str | None = None,
    side_order: str | None = None,
    border: str | None = None,
    encoding: str | None = None,
    size: Size | None = None,
    rotate: bool = False,
    progress: Progress = no_progress,
) -> PuzzleReading:
    """The pieces in a file's content. The format "json:2" reads the second of several lists.

    `size` and `rotate` are how the pieces will be solved, which helps to judge unnamed sides.
    """
    parse = partial(_parse, format, Given(side_order, border, size, rotate), progress)
    unpacking = part_of(progress, 0, 0)
    return within_memory(lambda: read_text(data, parse, encoding=encoding, progress=unpacking))


def looks_like_pieces(text_start: str) -> bool:
    """Whether the start of a file names sides, or pins a piece. Bare numbers may be a pile."""
    head = with_side_keys(plain_text(text_start[:SAMPLE]))
    if any("@" in line[0] for line in FOUR_DIGITS.finditer(head)) or has_named_tuples(head):
        return True
    keys = {key[0].lower() for key in SIDE_KEY.finditer(head)}
    return bool(("{" in head or "(" in head) and len(keys) > 1) or bool(
        find_header(head) or find_header(unwrapped(head)) or _COLLAPSED_OBJECT.search(head)
    )


def _parse(
    format: str | None, given: Given, progress: Progress, text: str, notes: Notes
) -> PuzzleReading:
    if not text or text.isspace():
        raise SandsawError("The file is empty.")
    text = with_side_keys(text)
    chosen = _FORMAT.fullmatch(format or _detect(text))
    if not chosen:
        raise SandsawError(
            f"There is no puzzle format {show_value(format)}. Choose {', '.join(PUZZLE_FORMATS)}."
        )
    if chosen[1] == "eternity":
        return read_eternity(text, given, notes, progress)
    if given.side_order is not None:
        raise SandsawError("A side order is for the Eternity layout; this text names its sides.")
    if chosen[1] == "table":
        reading = read_table(text, notes, progress)
    else:
        reading = read_source(text, int(chosen[2]) if chosen[2] else None, notes, progress)
    if given.border is not None:
        return with_border(reading, given.border)
    # Columns such as N, E, S and W come from Eternity and Tetravex programs, with their borders.
    header = find_header(text) if chosen[1] == "table" else None
    is_open = header and header.is_loose and not reading.pieces.bordered
    return with_evident_border(reading, part_of(progress, 1, 1)) if is_open else reading


def _detect(text: str) -> str:
    head = text[:SAMPLE]
    key = SIDE_KEY.search(head) if "{" in head or "(" in head else None
    # Code may list the four names too, but not above its first bracket.
    header = find_header(re.split(r"[\[{]", head, maxsplit=1)[0] if key else head)
    if header and (header.sides == 4 or not key):
        return "table"
    if not key and row_reader(head):
        return "eternity"
    if key or "{" in head or "[" in head or len(text) > len(head):
        return "json"
    raise SandsawError(
        "The text holds no pieces. Sandsaw reads a list of objects with top, right, bottom and "
        "left, a table with a header that names those, or four numbers, digits or names to a line."
    )
