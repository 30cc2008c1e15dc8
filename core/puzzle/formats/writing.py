"""Pieces and finished rows as JSON, JSON Lines, CSV and TSV. All of it reads back."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from core.base.errors import SandsawError
from core.base.files import FilePath, atomic_write
from core.base.progress import Progress, no_progress, tracked
from core.puzzle.formats.tables import guarded, respelled
from core.puzzle.model.pieces import PieceSet, as_mapping, free_key, gather, side_keys, side_named
from core.puzzle.model.sides import ABSENT
from core.text.notes import Notes

PIECE_EXTENSIONS = (".json", ".jsonl", ".csv", ".tsv")

_DELIMITERS = {".csv": ",", ".tsv": "\t"}
_NOT_FOR_CELLS = re.compile("[\0\r\ud800-\udfff]")
_STRING_OR_CONSTANT = re.compile(r'"(?>[^"\\]++|\\.)*+"|Infinity|NaN')
_NAN_NOTICE = 'JSON has no NaN, so it is written as the text "NaN", or left out if it is a side.'
_encode = json.JSONEncoder(ensure_ascii=False, default=str).encode

Rows = Sequence[Sequence[Any]]


def rows_text(rows: Rows, notes: Notes | None = None) -> str:
    """Rows of pieces as JSON, a piece to a line. What JSON cannot hold is told in `notes`."""
    return "".join(_json_rows(rows, notes or Notes()))


def pieces_text(pieces: Sequence[Any]) -> str:
    """A flat list of pieces as JSON, a piece to a line."""
    return "".join(_json_list(pieces, Notes(), "\n  ", "\n]"))


def write_rows(rows: Rows, path: FilePath, *, progress: Progress = no_progress) -> tuple[str, ...]:
    """Saves rows, with None for a hole, as the extension says; tells what it could not hold."""
    extension, notes = piece_extension(path), Notes()
    if extension in _DELIMITERS:
        parts = _table(_with_places(rows, notes), _DELIMITERS[extension], notes)
    elif extension == ".jsonl":
        parts = (part for row in rows for part in _json_list(row, notes, " ", "]\n"))
    else:
        parts = chain(_json_rows(rows, notes), "\n")
    _save(parts, sum(map(len, rows)), path, progress)
    return notes.notices


def write_pieces(
    pieces: Sequence[Any], path: FilePath, *, progress: Progress = no_progress
) -> tuple[str, ...]:
    """Saves a flat list in the format that the extension names, and tells what it cannot hold."""
    extension, notes = piece_extension(path), Notes()
    if extension in _DELIMITERS:
        parts = _table(pieces, _DELIMITERS[extension], notes)
    elif extension == ".jsonl":
        parts = (f"{_json(piece, notes)}\n" for piece in pieces)
    else:
        parts = _json_list(pieces, notes, "\n  ", "\n]\n")
    _save(parts, len(pieces), path, progress)
    return notes.notices


def strict_json(text: str, nan: str = '"NaN"') -> str:
    """What `json` wrote, with `nan` for NaN, and for Infinity a number that reads back as it."""
    if "NaN" not in text and "Infinity" not in text:
        return text
    spelled = {"Infinity": "1e999", "NaN": nan}
    return _STRING_OR_CONSTANT.sub(lambda found: spelled.get(found[0], found[0]), text)


def _with_places(rows: Rows, notes: Notes) -> list[dict[Any, Any]]:
    """The pieces with `row` and `column` first. Own keys of those names that differ are renamed."""
    laid = [
        ({"row": y, "column": x}, as_mapping(piece))
        for y, row in enumerate(rows, 1)
        for x, piece in enumerate(row, 1)
        if piece is not None
    ]
    for key in ("row", "column"):
        places = (place[key] for place, _ in laid)
        if renamed := free_key(key, [piece for _, piece in laid], places):
            notes.add(f'"{key}" holds the place, so the pieces’ own is under "{renamed}".')
    return [place | piece for place, piece in laid]


def piece_extension(path: FilePath) -> str:
    extension = Path(path).suffix.lower()
    if extension not in (*PIECE_EXTENSIONS, "", ".txt"):
        known = ", ".join(PIECE_EXTENSIONS)
        raise SandsawError(f"Pieces cannot be written as {extension}. Choose {known}.")
    return extension


def _save(parts: Iterable[str], count: int, path: FilePath, progress: Progress) -> None:
    with atomic_write(path) as stream:
        stream.writelines(map(str.encode, tracked(parts, progress, count)))


def _json(piece: Any, notes: Notes) -> str:
    text = _encode(piece if piece is None or type(piece) is dict else as_mapping(piece))
    if "NaN" in text and "NaN" in _STRING_OR_CONSTANT.findall(text):
        notes.add(_NAN_NOTICE)
        # A side that is NaN joins nothing. As text it would be an ID, and as null a border.
        items = as_mapping(piece).items()
        text = _encode({k: v for k, v in items if v == v or side_named(k) is None})
    text = strict_json(text)
    # Half a surrogate pair has no UTF-8 form, but it has a JSON escape.
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def _json_list(pieces: Sequence[Any], notes: Notes, gap: str, closing: str) -> Iterator[str]:
    yield "["
    for number, piece in enumerate(pieces):
        yield ("," + gap if number else gap.lstrip(" ")) + _json(piece, notes)
    yield closing


def _json_rows(rows: Rows, notes: Notes) -> Iterator[str]:
    yield "["
    for number, row in enumerate(rows):
        yield ",\n  " if number else "\n  "
        yield from _json_list(row, notes, "\n    ", "\n  ]")
    yield "\n]"


def _check_table(pieces: PieceSet, notes: Notes) -> None:
    """Refuses a set that would read back from a table as a different puzzle."""
    ids = set().union(*pieces.columns) - {None}
    if ABSENT in ids:
        raise SandsawError("A table would show an absent side as a border. Save as JSON.")
    if len({side if isinstance(side, str) else _side_cell(side) for side in ids}) < len(ids):
        raise SandsawError('A table cannot tell the ID 1 from the ID "1". Save as JSON.')
    if whole := respelled([set(map(_side_cell, set(column))) for column in pieces.columns]):
        both = "{} from the ID {}".format(*min(whole.items()))
        raise SandsawError(f"A table cannot tell the ID {both}. Save as JSON.")
    if not all(isinstance(side, str) for side in ids):
        notes.add("A table holds text, so IDs that are numbers will read back as text.")


def _table(listed: Sequence[Any], delimiter: str, notes: Notes) -> Iterator[str]:
    _check_table(pieces := gather(listed), notes)
    mappings = [piece if type(piece) is dict else as_mapping(piece) for piece in pieces.pieces]
    names = side_keys(mappings[0])
    every_key = dict.fromkeys(key for piece in mappings for key in piece)
    keys = [key for key in every_key if key in names or side_named(key) is None]
    # Without the mark, Excel takes the file for Windows-1252.
    yield "\ufeff" + _line([key if key in names else _cell(str(key)) for key in keys], delimiter)
    for piece, sides in zip(mappings, pieces.sides, strict=True):
        cells = {key: _cell(value) for key, value in piece.items() if value not in (None, "")}
        cells.update(zip(names, map(_side_cell, sides), strict=True))
        yield _line([cells.get(key, "") for key in keys], delimiter)


def _side_cell(side: Any) -> str:
    if isinstance(side, float) and side.is_integer():
        return str(int(side))  # 1.0 joins 1, but "1.0" would not join "1"
    return "false" if side is None else _cell(side)


def _cell(value: Any) -> str:
    text = guarded(value) if isinstance(value, str) else strict_json(_encode(value), "NaN")
    if _NOT_FOR_CELLS.search(text) or len(text) > csv.field_size_limit():
        raise SandsawError(f"A table cannot hold the text {text[:40]!r}. Save as JSON.")
    return text


def _line(cells: list[str], delimiter: str) -> str:
    line = io.StringIO()
    csv.writer(line, delimiter=delimiter).writerow(cells)
    return line.getvalue()
