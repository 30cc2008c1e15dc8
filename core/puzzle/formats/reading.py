"""The one way in for pieces, whether opened, dropped, pasted or piped."""

import re
from functools import partial
from typing import Any, NamedTuple

from core.base.errors import Alternative, SandsawError
from core.base.files import FilePath, read_file
from core.base.progress import Progress, no_progress
from core.puzzle.formats.borders import with_border
from core.puzzle.formats.eternity import Given, read_eternity
from core.puzzle.formats.headers import find_header
from core.puzzle.formats.objects import read_objects
from core.puzzle.formats.scanning import SIDE_KEY, with_side_keys
from core.puzzle.formats.tables import read_table
from core.puzzle.formats.unnamed import has_unnamed, is_plainly_unnamed
from core.puzzle.model import PieceSet, show_value
from core.puzzle.model.layout import Size
from core.text import TextSource, claimed, read_source, warn_caller

PUZZLE_FORMATS = ("json", "table", "eternity")

_FORMAT = re.compile(r"(json|table|eternity)|json:([1-9][0-9]{0,6})")
_COLLAPSED_OBJECT = re.compile(r"\[Object\]|\{(?:\.\.\.|…)\}")


class PuzzleReading(NamedTuple):
    """The pieces of a file, and the judgements made. `size` is stated by the file, or judged."""

    pieces: PieceSet
    format: str
    notices: tuple[str, ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    size: Size | None = None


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
    way: Any = {"format": format, "side_order": side_order, "encoding": encoding}
    named = None if border is None else str(border)
    reading = parse_pieces(read_file(path), border=named, progress=progress, **way)
    warn_caller(reading.notices, reading.alternatives)
    return list(reading.pieces.pieces)


def parse_pieces(
    data: bytes | str,
    *,
    format: str | None = None,
    encoding: str | None = None,
    progress: Progress = no_progress,
    **given: Any,
) -> PuzzleReading:
    """The pieces in a file's content. The format "json:2" reads the second of several lists.

    Of what is `Given`, the size and turning that they will be solved with help to judge the rest.
    """
    return read_source(data, partial(_parse, format, Given(**given)), encoding, progress)


def looks_like_pieces(source: TextSource) -> bool:
    """Whether the start of a file names sides, or pins a piece. Bare numbers may be a pile."""
    has_objects = len(_side_keys(source)) > 1 or _COLLAPSED_OBJECT.search(source.head)
    return bool(has_objects or is_plainly_unnamed(source.head) or find_header(source.table.text))


def _side_keys(source: TextSource) -> set[str]:
    head = with_side_keys(source.head) if source.has("[{(]") else ""
    return {key[0].lower() for key in SIDE_KEY.finditer(head)}


def _has_header(source: TextSource) -> bool:
    """Code may list the four names too, but not above its first bracket."""
    if not _side_keys(source):
        return find_header(source.table.text) is not None
    header = find_header(re.split(r"[\[{]", source.head, maxsplit=1)[0])
    return header is not None and header.sides == 4


_READERS = ((_has_header, "table"), (_side_keys, "json"), (has_unnamed, "eternity"))
"""Any other text is searched to its end for objects, which may follow any amount of code."""


def _parse(format: str | None, given: Given, source: TextSource) -> PuzzleReading:
    if not source.text or source.text.isspace():
        raise SandsawError("The file is empty.")
    format = format or claimed(source, _READERS) or "json"
    if not (chosen := _FORMAT.fullmatch(format)):
        known = ", ".join(PUZZLE_FORMATS)
        raise SandsawError(f"There is no puzzle format {show_value(format)}. Choose {known}.")
    if format == "eternity":
        pieces, size = read_eternity(source, given)
        return PuzzleReading(pieces, format, *source.notes.told, size)
    if given.side_order is not None:
        raise SandsawError("A side order is for the Eternity layout; this text names its sides.")
    if format == "table":
        pieces = read_table(source, judges_border=given.border is None)
    else:
        pieces = read_objects(source, int(chosen[2]) if chosen[2] else None)
    pieces = pieces if given.border is None else with_border(pieces, given.border)
    return PuzzleReading(pieces, chosen[1] or "json", *source.notes.told)
