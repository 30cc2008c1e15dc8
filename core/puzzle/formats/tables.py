"""Pieces in a table with named columns: CSV, TSV, Markdown, or columns lined up by spaces."""

import re
from collections.abc import Iterator, Sequence, Set
from itertools import islice, takewhile
from typing import Any

from core.base.errors import SandsawError
from core.base.limits import MAX_PIECES
from core.base.progress import part_of
from core.base.words import counted, listed
from core.puzzle.formats.borders import with_evident_border
from core.puzzle.formats.headers import find_header, spelled_out
from core.puzzle.model import SIDE_NAMES, show_value
from core.puzzle.model.pieces import TOO_MANY_PIECES, PieceSet, gather, side_named
from core.text import Notes, Row, TextSource
from core.text.lines import filled_lines
from core.text.literals import CUT_SHORT, unquote
from core.text.wrapping import FENCE, PANDAS_FOOTER, is_decoration

_FILLED_LINE = re.compile(r"\w[^\n]*+")
_RULE = re.compile(r"[-=:+\s|│]*")
_FRAME = re.compile(f"{FENCE}|{PANDAS_FOOTER}")
_WHOLE_FLOAT = re.compile(r"(-?[0-9]+)[.,]0+")

_Piece = dict[str, Any]


def read_table(source: TextSource, *, judges_border: bool) -> PieceSet:
    """The pieces of a table, as mappings from heading to cell. A border becomes False."""
    text, notes, progress = source.table.text, source.notes, source.progress
    if (header := find_header(text)) is None:
        raise SandsawError("A table needs a header line that names top, right, bottom and left.")
    *above, top = takewhile(lambda line: line.number <= header.line, filled_lines(text))
    refuse_too_many_lines(text, top.end, _FILLED_LINE)
    titles = [(line.number, line.opening) for line in above if not is_decoration(line.opening)]
    notes.skipped(titles, "as a title")
    rows = source.table.records(part_of(progress, 0, 0.85), header.separator, header.line)
    written = next(rows).cells
    headings = spelled_out([written[0].removeprefix("# "), *written[1:]])
    columns, keys = _side_columns(headings, header.line), _distinct_keys(headings)
    unnamed = [key for key, heading in zip(keys, headings, strict=True) if not heading.strip()]
    pieces, lines = list[_Piece](), []
    for line, cells in _piece_rows(rows, written, columns, header.separator, notes):
        piece: _Piece = dict(zip(keys, map(_text_of, cells), strict=False))
        for column in columns:
            if column >= len(cells) or cells[column].strip().lower() in ("", "false"):
                piece[keys[column]] = False
        for key in (key for key in unnamed if piece.get(key) == ""):
            del piece[key]
        pieces.append(piece)
        lines.append(line)
    _join_spellings(pieces, [keys[at] for at in columns], source)
    gathered = gather(pieces, find_lines=lines.copy, progress=part_of(progress, 0.9, 1))
    # Columns such as N, E, S and W come from Eternity and Tetravex programs, with their borders.
    if judges_border and header.is_loose and not gathered.bordered:
        return with_evident_border(gathered, source)
    return gathered


def refuse_too_many_lines(text: str, start: int, line: re.Pattern[str]) -> None:
    """Counts the lines that hold a piece, so as to refuse too many before any is made."""
    past_limit = islice(line.finditer(text, start), MAX_PIECES, None)
    if text.count("\n", start) >= MAX_PIECES and next(past_limit, None):
        raise SandsawError(TOO_MANY_PIECES)


def guarded(text: str) -> str:
    """Text as a cell that neither a spreadsheet nor `read_table` takes for something else."""
    return f"'{text}" if _needs_guard(text) else text


def respelled(columns: Sequence[Set[Any]]) -> dict[str, str]:
    """From `1.0` to `1`, where one side column has each: pandas chooses a type for each column.

    A column that holds both means two IDs by them.
    """
    texts = (x for column in columns for x in column if isinstance(x, str) and x.endswith("0"))
    floats = {found[0]: found[1] for found in map(_WHOLE_FLOAT.fullmatch, texts) if found}
    return {
        written: whole
        for written, whole in floats.items()
        if (homes := [x for x in columns if whole in x]) and not any(written in x for x in homes)
    }


def _needs_guard(text: str) -> bool:
    bare = text.lstrip("'")
    special = bare.lower() in ("", "false", "...", "..", "…") or side_named(bare) is not None
    return special or bare[0] in "=+-@" or bare != bare.strip()


def _text_of(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _needs_guard(cell[1:]) else cell.strip()


def _unquoted(cell: str) -> str:
    cell = cell.strip()
    return guarded(unquote(cell)) if len(cell) > 1 and cell[0] == cell[-1] == "'" else cell


def _piece_rows(
    rows: Iterator[Row], headings: list[str], columns: list[int], separator: str, notes: Notes
) -> Iterator[tuple[int, list[str]]]:
    """A full row is a piece even if it starts as a comment does: #ff0000 is an ID."""
    width, is_spaced, has_piece = len(headings), separator == " ", False
    sideless, short = list[Row](), []
    for number, (line, cells, text) in enumerate(rows):
        is_underlined = is_spaced and not number and "-----" in text.replace(" ", "")
        is_drawn = separator in "|│" or is_underlined
        if cells == headings or (is_drawn and _RULE.fullmatch(text)) or _FRAME.fullmatch(text):
            continue
        if separator == "│":  # as console.table draws it
            cells = list(map(_unquoted, cells))
        if re.fullmatch(r"[.…\s,;|│]+", text) and re.search(r"\.\.|…", text):
            raise SandsawError(f"Line {line}: {CUT_SHORT}.")
        if len(cells) < width and text.startswith("/*"):
            raise SandsawError(f"Line {line}: a comment is never closed.")
        is_partial = len(cells) - width not in (0, 1) if is_spaced else len(cells) == 1
        if is_partial and (is_decoration(text) or (text[0] == "#" and not is_spaced)):
            sideless.append(Row(line, [text], text))
            continue
        if is_spaced and len(cells) == width + 1:
            cells = cells[1:]  # the index that pandas and R print
        if "".join(cells[width:]).strip() or (is_spaced and len(cells) < width):
            has = counted(len(cells), "cell")
            raise SandsawError(f"Line {line} has {has}, but the header names {width}.")
        sides = [cells[column] for column in columns if column < len(cells)]
        if has_side := bool("".join(sides).strip()):
            short += [str(line)] * (len(sides) < 4)
            yield line, cells
        elif not sideless or "".join(cells).strip():
            sideless.append(Row(line, cells, text))
        has_piece |= has_side
    if not has_piece:
        # Four empty sides are a 1×1 puzzle only where they cannot be a spacer or a footer.
        if not (full := [row for row in sideless if len(row.cells) > max(columns)]):
            raise SandsawError("The table has a header but no pieces.")
        sideless.remove(full[0])
        yield full[0][:2]
    remarks = [(line, text) for line, cells, text in sideless if "".join(cells).strip()]
    notes.skipped(remarks, "where no side is filled in")
    if short:
        notes.add(f"The cells missing at the end of line {listed(short)} are borders.")


def _join_spellings(pieces: list[_Piece], keys: list[str], source: TextSource) -> None:
    if whole := respelled([{piece[key] for piece in source.each(pieces)} for key in keys]):
        for piece in source.each(pieces):
            piece.update({key: whole.get(piece[key], piece[key]) for key in keys})
        written, read = min(whole.items())
        source.notes.add(f"Read IDs such as {written} as {read}, the way other columns have them.")


def _side_columns(headings: list[str], line: int) -> list[int]:
    columns = []
    for side, name in enumerate(SIDE_NAMES):
        named = [column for column, heading in enumerate(headings) if side_named(heading) == side]
        if not named:
            raise SandsawError(f"The header on line {line} has no column named “{name}”.")
        if len(named) > 1:
            both = listed([show_value(headings[column]) for column in named])
            raise SandsawError(f"Line {line} names the {name} side more than once: {both}.")
        columns += named
    return columns


def _distinct_keys(headings: list[str]) -> list[str]:
    keys: dict[str, None] = {}
    for number, heading in enumerate(headings, 1):
        key = _text_of(heading) or f"column {number}"
        while key in keys:
            key = f"{key} (column {number})"
        keys[key] = None
    return list(keys)
