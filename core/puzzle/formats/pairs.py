"""A two-column list of questions and answers, as a teacher saves, pastes or types it."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import chain, permutations
from typing import NamedTuple

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress
from core.base.words import listed
from core.puzzle.formats.reading import looks_like_pieces
from core.puzzle.model.pairs import LONGEST_TEXT, MOST_PAIRS, Pair
from core.text.lines import SAMPLE, quoted, too_many
from core.text.notes import Notes
from core.text.reading import read_text, within_memory
from core.text.tables import csv_rows

_SEPARATORS = "\t;|,"  # the rarest in a text first
_QUESTIONS = "question q term word prompt clue problem front frage pregunta domanda vraag begriff"
_ANSWERS = (
    "answer a definition meaning translation solution back antwort réponse respuesta risposta"
)
_ANSWERS += " antwoord lösung"
_RULER = re.compile(r":?-{3,}:?")  # under the header of a Markdown table
_EXCEL_HINT = re.compile(r"sep=(.)\n")
_SAMPLE_ROWS = 200
_MOST_COLUMNS = 12
_NO_PAIRS = "There are no pairs. Give two columns: a question and its answer."

_Row = tuple[int, list[str]]


class PairList(NamedTuple):
    pairs: tuple[Pair, ...]
    notices: tuple[str, ...] = ()
    title: str = ""


def parse_pairs(
    data: bytes | str, *, encoding: str | None = None, progress: Progress = no_progress
) -> PairList:
    """A row with one text is a decoy, unless it stands above the header: then it is the title."""
    return within_memory(lambda: read_text(data, _parse, encoding=encoding, progress=progress))


def looks_like_pairs(data: bytes | str, encoding: str | None = None) -> bool:
    """Whether it has their headings, or else is two full columns that are no damaged pieces."""

    def judge(text: str, _: Notes) -> bool:
        if has_pair_header(text):
            return True
        rows = [[*filter(None, cells)] for _, cells in _rows(text, _separator(text))]
        is_code = text.lstrip()[:1] in "[{" or looks_like_pieces(text)
        return not is_code and 2 * sum(len(row) == 2 for row in rows) > max(len(rows), 2)

    try:
        return within_memory(lambda: read_text(data, judge, encoding=encoding))
    except SandsawError:
        return False


def has_pair_header(text_start: str) -> bool:
    """Q and A alone do not tell, since they may be two vertices of a graph."""
    lines = text_start[:SAMPLE].replace('"', "").splitlines()[:5]
    rows = (map(str.strip, re.split(f"[{_SEPARATORS}]", line)) for line in lines)
    return any(_has_header([cell for cell in cells if len(cell) > 1]) for cells in rows)


def tidy(text: str) -> str:
    """So that texts which look the same are the same."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def checked_pairs(pairs: Iterable[Pair]) -> tuple[Pair, ...]:
    """Tidied, and without empty rows."""
    kept = tuple(filter(any, ((tidy(question), tidy(answer)) for question, answer in pairs)))
    if len(kept) > MOST_PAIRS:
        raise too_many("pairs", MOST_PAIRS)
    for text in (text for pair in kept for text in pair if len(text) > LONGEST_TEXT):
        raise SandsawError(f"{quoted(text)} is past the limit of {LONGEST_TEXT} characters.")
    return kept


def _parse(text: str, notes: Notes) -> PairList:
    rows = _rows(text, _separator(text))
    if not rows:
        raise SandsawError(_NO_PAIRS)
    title = ""
    if header := next((n for n, (_, cells) in enumerate(rows[:5], 1) if _has_header(cells)), 0):
        *above, headings = (cells for _, cells in rows[:header])
        title, columns = tidy(" ".join(chain(*above))), _header_columns(headings)
        _refuse_columns(rows := rows[header:], len(headings))
        if others := [name for n, name in enumerate(headings) if name and n not in columns]:
            notes.add(f"Only two columns are used, and not {listed([*map(quoted, others)])}.")
    else:
        columns = _filled_columns(rows)
    cells = ([*row, *[""] * max(columns)] for _, row in rows)
    pairs = checked_pairs((row[columns[0]], row[columns[1]]) for row in cells)
    if not any(map(all, pairs)):
        raise SandsawError(_NO_PAIRS)
    return PairList(pairs, notes.notices, title)


def _separator(text: str) -> str:
    """The one that gives most rows two texts. Decimal commas and prose often hold the others."""
    if hint := _EXCEL_HINT.match(text):
        return hint[1]

    def pairs_with(separator: str) -> int:
        try:
            rows = _rows(text[:SAMPLE].rpartition("\n")[0] or text[:SAMPLE], separator)
        except SandsawError:
            return 0
        return sum(len([*filter(None, cells)]) >= 2 for _, cells in rows[:_SAMPLE_ROWS])

    counts = {separator: pairs_with(separator) for separator in _SEPARATORS}
    return next(mark for mark in _SEPARATORS if 3 * counts[mark] >= 2 * max(counts.values()))


def _rows(text: str, separator: str) -> list[_Row]:
    rows = []
    for line, written in csv_rows(text, 0, separator, no_progress):
        cells = [*map(str.strip, written)]
        is_hint = line == 1 and _EXCEL_HINT.match(text)
        if not (is_hint or all(map(_RULER.fullmatch, filter(None, cells)))):
            rows.append((line, cells))
        if len(rows) > 2 * MOST_PAIRS:
            raise too_many("pairs", MOST_PAIRS)
    return rows


def _is_header(words: list[str]) -> bool:
    first, second = (word.lower().rstrip(":").removesuffix("s") for word in words)
    return first in _QUESTIONS.split() and second in _ANSWERS.split()


def _header_columns(cells: list[str]) -> tuple[int, int]:
    """(0, 0) if the row is no header."""
    both = permutations(range(min(len(cells), _MOST_COLUMNS)), 2)
    return next(((q, a) for q, a in both if _is_header([cells[q], cells[a]])), (0, 0))


def _has_header(cells: list[str]) -> bool:
    return any(_header_columns(cells))


def _filled_columns(rows: list[_Row]) -> tuple[int, int]:
    """The two that hold text, past any that only numbers the rows."""
    filled = sorted({column for _, cells in rows for column, cell in enumerate(cells) if cell})
    numbers = [cells[filled[0]].rstrip(".)") for _, cells in rows if len(cells) > filled[0]]
    if len(filled) == 3 and numbers == [str(n) for n in range(1, len(rows) + 1)]:
        filled = filled[1:]
    if len(filled) > 2:
        _refuse_columns(rows, filled[2])
    return filled[0], filled[1] if len(filled) > 1 else filled[0] + 1


def _refuse_columns(rows: list[_Row], first: int) -> None:
    for line, cells in rows:
        if any(cells[first:]):
            raise SandsawError(
                f"Line {line} has a column too many. Put a text that holds the separator in "
                "quotation marks, or give each column a heading, with Question and Answer for two."
            )
