"""The one way in for pieces, whether opened, dropped, pasted or piped."""

import re
from functools import partial
from typing import Any

from core.base.errors import SandsawError
from core.base.files import FilePath, read_file
from core.base.progress import Progress, no_progress
from core.puzzle.formats.borders import with_border
from core.puzzle.formats.eternity import read_eternity
from core.puzzle.formats.headers import find_header
from core.puzzle.formats.objects import read_objects
from core.puzzle.formats.result import Given, PuzzleReading
from core.puzzle.formats.scanning import SIDE_KEY, with_side_keys
from core.puzzle.formats.tables import read_table
from core.puzzle.formats.unnamed import has_unnamed, is_plainly_unnamed
from core.puzzle.model.layout import Size
from core.puzzle.model.wording import show_value
from core.text.notes import warn_caller
from core.text.source import Source, claimed, read_source, within_memory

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
    warn_caller(reading.notices, reading.alternatives)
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
    parse = partial(_parse, format, Given(side_order, border, size, rotate))
    return within_memory(lambda: read_source(data, parse, encoding, progress))


def looks_like_pieces(source: Source) -> bool:
    """Whether the start of a file names sides, or pins a piece. Bare numbers may be a pile."""
    has_objects = len(_side_keys(source)) > 1 or _COLLAPSED_OBJECT.search(source.head)
    return bool(has_objects or is_plainly_unnamed(source.head) or find_header(source.table.text))


def _side_keys(source: Source) -> set[str]:
    head = with_side_keys(source.head) if source.has("[{(]") else ""
    return {key[0].lower() for key in SIDE_KEY.finditer(head)}


def _has_header(source: Source) -> bool:
    """Code may list the four names too, but not above its first bracket."""
    if not _side_keys(source):
        return find_header(source.table.text) is not None
    header = find_header(re.split(r"[\[{]", source.head, maxsplit=1)[0])
    return header is not None and header.sides == 4


_READERS = (
    (_has_header, "table"),
    (_side_keys, "json"),
    (has_unnamed, "eternity"),
    (lambda source: source.has(r"[\[{]") or source.head != source.text, "json"),
)


def _parse(format: str | None, given: Given, source: Source) -> PuzzleReading:
    if not source.text or source.text.isspace():
        raise SandsawError("The file is empty.")
    if not (format := format or claimed(source, _READERS)):
        raise SandsawError(
            "The text holds no pieces. Sandsaw reads a list of objects with top, right, bottom and "
            "left, a table whose header names those, or four numbers, digits or names to a line."
        )
    if not (chosen := _FORMAT.fullmatch(format)):
        known = ", ".join(PUZZLE_FORMATS)
        raise SandsawError(f"There is no puzzle format {show_value(format)}. Choose {known}.")
    if format == "eternity":
        return read_eternity(source, given)
    if given.side_order is not None:
        raise SandsawError("A side order is for the Eternity layout; this text names its sides.")
    if format == "table":
        pieces = read_table(source, judges_border=given.border is None)
    else:
        pieces = read_objects(source, int(chosen[2]) if chosen[2] else None)
    if given.border is not None:
        pieces = with_border(pieces, given.border)
    notes = source.notes
    return PuzzleReading(pieces, chosen[1] or "json", notes.notices, notes.alternatives)
