"""A list of questions and answers, as a teacher saves, pastes or types it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, permutations
from typing import NamedTuple

from core.base.errors import Alternative, SandsawError
from core.base.progress import Progress, no_progress
from core.base.words import listed
from core.puzzle.formats import deck
from core.puzzle.formats.reading import looks_like_pieces
from core.puzzle.model import MOST_PAIRS, Pair
from core.text import Notes, Row, Table, is_decoration, quoted, too_many
from core.text.sheets import shown_sheets
from core.text.source import TextSource, read_source

COLUMNS = Alternative("columns")

_SEPARATORS = "\t│;|,"  # the rarest in a text first
_QUESTIONS = "question|q|term|word|prompt|clue|problem|front|frage|pregunta|domanda|vraag|begriff"
_ANSWERS = "answer|a|definition|meaning|translation|solution|back|antwort|réponse|respuesta"
_ANSWERS += "|risposta|antwoord|lösung"
_HEADER = re.compile(rf"(?i)(?:{_QUESTIONS})s?:?\n(?:{_ANSWERS})s?:?")
_LANGUAGES = "english|german|french|spanish|italian|dutch|latin|russian|chinese|japanese|portuguese"
_RULE = re.compile(r":?-{3,}:?|\+[-+=]+\+")
_MOST_COLUMNS = 12
_NO_PAIRS = "There are no pairs. Give two columns: a question and its answer."


class PairList(NamedTuple):
    """`header` says how the first row was taken, and `used` which of the named `columns` were.

    `data` and `encoding` are what it was read from, for another reading.
    """

    pairs: tuple[Pair, ...]
    notices: tuple[str, ...] = ()
    title: str = ""
    alternatives: tuple[Alternative, ...] = ()
    header: bool = False
    columns: tuple[tuple[int, str], ...] = ()
    used: tuple[int, int] = (0, 1)
    data: bytes | str = b""
    encoding: str | None = None


def parse_pairs(
    data: bytes | str,
    *,
    encoding: str | None = None,
    header: bool | None = None,
    columns: str | None = None,
    progress: Progress = no_progress,
) -> PairList:
    """A row with one text is a decoy, unless it stands above the header: then it is the title.

    `columns` is two headings, letters or numbers from 1, as in "B,D".
    """
    parse = partial(_parse, header, columns)
    found = read_source(data, parse, encoding, progress, shown_sheets)
    return found._replace(data=data, encoding=encoding)


def looks_like_pairs(data: bytes | str, encoding: str | None = None) -> bool:
    """Whether it has their headings, or else is two full columns that are no damaged pieces."""

    def judge(source: TextSource) -> bool:
        widths = [len([*filter(None, row.cells)]) for row in _rows(source, _separator(source))]
        is_code = source.text.lstrip()[:1] in "[{" or looks_like_pieces(source)
        is_list = 2 * sum(width in (2, 3) for width in widths) > max(len(widths), 2)
        return has_pair_header(source) or (is_list and not is_code)

    with suppress(SandsawError):
        return read_source(data, judge, encoding)
    return False


def has_pair_header(source: TextSource) -> bool:
    """Q and A alone do not tell, since they may be two vertices of a graph."""
    rows = (re.split(f"[{_SEPARATORS}]", x) for x in source.head.replace('"', "").split("\n")[:5])
    headings = ([cell.strip() for cell in cells if len(cell.strip()) > 1] for cells in rows)
    return any(map(_known_columns, headings)) or bool(deck.settings_of(source.head))


def tidy(text: str) -> str:
    """So that texts which look the same are the same."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def checked_pairs(pairs: Iterable[Pair]) -> tuple[Pair, ...]:
    """Tidied, and without empty rows."""
    kept = tuple(filter(any, ((tidy(question), tidy(answer)) for question, answer in pairs)))
    if len(kept) > MOST_PAIRS:
        raise too_many("pairs", MOST_PAIRS)
    return kept


def _parse(header: bool | None, chosen: str | None, source: TextSource) -> PairList:
    notes, settings = source.notes, deck.settings_of(source.head)
    if not (rows := _rows(source, separator := _separator(source))):
        raise SandsawError(_NO_PAIRS)
    top = _header_row(rows, header, bool(settings), notes)
    title = tidy(" ".join(cell for row in rows[: top or 0] for cell in row.cells))
    names = settings.get("columns", "").split(separator) if top is None else rows[top].cells
    rows = rows if top is None else rows[top + 1 :]
    own = [value for key, value in settings.items() if key.endswith(" column")]  # Anki's own
    filled = {at for row in rows for at, cell in enumerate(row.cells) if cell}
    free = sorted(at for at in filled if str(at + 1) not in own)
    if not free or len(filled) < 2:
        raise SandsawError(_NO_PAIRS)
    labels = {at: _cell(names, at) or f"column {at + 1}" for at in free}
    numbers = [_cell(row.cells, free[0]).rstrip(".)") for row in rows]
    free = free[len(free) > 2 and numbers == [str(n) for n in range(1, len(rows) + 1)] :]
    if chosen is not None:
        used = _chosen_columns(chosen, names, max(filled) + 1)
    else:
        used = _known_columns(names) or (free[0], (free[1:] or [max(filled) + 1])[0])
        if separator != "\t" and not settings:
            _check_widths(rows, len(names) if top is not None else 0, free[2:])
        if others := [quoted(labels[at]) for at in free if at not in used]:
            notes.add(f"Only two columns are used, and not {listed(others)}.", COLUMNS)
    for row in rows[MOST_PAIRS:][:1]:
        notes.add(f"Read the first {MOST_PAIRS:,} pairs, and none from line {row.line} on.")
    texts = ((_cell(row.cells, used[0]), _cell(row.cells, used[1])) for row in rows[:MOST_PAIRS])
    if not any(map(all, pairs := checked_pairs(texts))):
        raise SandsawError(_NO_PAIRS)
    chosen_by = top is not None, (*labels.items(),), used
    return PairList(pairs, notes.notices, title, notes.alternatives, *chosen_by)


def _table(source: TextSource) -> Table:
    """A matrix within a question does not make the list a table in LaTeX."""
    is_in_cell = source.has(r"\\begin\{") and not source.has(r"^\s*\\begin\{(tab|longtab|array)")
    return Table(source.text) if is_in_cell else source.table


def _separator(source: TextSource) -> str:
    """The one that gives most rows two texts. Decimal commas and prose often hold the others."""
    named = deck.settings_of(source.head).get("separator", "")
    if (declared := deck.SEPARATORS.get(named.lower(), named[:1])) and declared in source.head:
        return declared  # unless a spreadsheet has saved the deck again
    if source.is_sheet or source.has(r'\A"?sep='):
        return source.table.separator or "\t"
    counts, start = dict.fromkeys(_SEPARATORS, 0), Table(_table(source).text[: len(source.head)])
    for mark in counts:
        with suppress(SandsawError):
            for row in islice(start.records(no_progress, mark), 200):
                counts[mark] += len([*filter(str.strip, row.cells)]) >= 2
    return next(mark for mark in counts if 3 * counts[mark] >= 2 * max(counts.values()))


def _rows(source: TextSource, separator: str) -> list[Row]:
    """A few more than can be used. A full row is a pair even if it starts as a comment does."""
    settings = deck.settings_of(source.head)
    is_html, rows, remarks = deck.is_html(source.head, settings, source.notes), list[Row](), []
    table = Table(source.text) if settings else _table(source)
    for line, cells, text in table.records(source.progress, separator):
        if deck.SETTING.match(text):
            continue
        cells = [deck.without_html(x, line, source.notes) for x in cells] if is_html else cells
        cells = [cell.strip() for cell in cells]
        filled = [cell for cell in cells if cell and not _RULE.fullmatch(cell)]
        if len(filled) == 1 and is_decoration(text) and not source.is_sheet:
            remarks += [(line, text)] * text.startswith(("#", "%", "//", ">"))
        elif filled:
            rows.append(Row(line, cells, text))
        if len(rows) > MOST_PAIRS + 9:
            break
    source.notes.skipped(remarks, "as a comment")
    return rows


def _header_row(rows: list[Row], header: bool | None, is_deck: bool, notes: Notes) -> int | None:
    known = next((at for at, row in enumerate(rows[:5]) if _known_columns(row.cells)), None)
    if header is False or (header is None and is_deck):
        return None
    if known is not None:
        return known
    first = next((at for at, x in enumerate(rows[:5]) if len([*filter(None, x.cells)]) > 1), 0)
    if header is None:
        texts = [*filter(None, rows[first].cells)]
        header = sum(bool(re.fullmatch(_LANGUAGES, text.lower())) for text in texts) > 1
        taken = "a header" if header else "a pair, not as a header"
        notice = f"Read the first row, {listed([*map(quoted, texts[:3])])}, as {taken}."
        notes.add(notice, Alternative("header", not header))
    return first if header else None


def _known_columns(cells: Sequence[str]) -> tuple[int, int] | None:
    both = permutations(range(min(len(cells), _MOST_COLUMNS)), 2)
    return next(((q, a) for q, a in both if _HEADER.fullmatch(f"{cells[q]}\n{cells[a]}")), None)


def _chosen_columns(chosen: str, names: list[str], width: int) -> tuple[int, int]:
    known = {key: at for at in range(width) for key in (str(at + 1), chr(ord("a") + at)[: at < 26])}
    known |= {tidy(name).lower(): at for at, name in enumerate(names) if name}
    found = [known.get(tidy(part).lower() or "?", -1) for part in chosen.split(",")]
    if len(found) != 2 or min(found) < 0 or found[0] == found[1]:
        raise SandsawError(
            f"{quoted(chosen)} does not name two of the list's {width} columns. "
            "Give their headings, letters or numbers, as in 1,2."
        )
    return found[0], found[1]


def _check_widths(rows: list[Row], headed: int, further: list[int]) -> None:
    """A row that is longer than the others most likely has the separator within a text."""
    widths = [len(row.cells) for row in rows if len(row.cells) > 1]
    width = headed or (max(min(widths, default=0), further[0]) if further else 0)
    for row in rows if width else ():
        if any(row.cells[width:]):
            advice = "Put a text that holds the separator in quotation marks, or choose two columns"
            raise SandsawError(f"Line {row.line} has a column too many. {advice}.", COLUMNS)


def _cell(cells: Sequence[str], at: int) -> str:
    return cells[at] if at < len(cells) else ""
