"""The .jigsaw document: a set of pieces, its options, its picture and a game in progress.

It is a ZIP archive whose members are not compressed, so no small file can grow large on reading.
"""

import io
import json
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any

from core.base.errors import SandsawError
from core.base.files import FilePath, atomic_write
from core.base.limits import MAX_NESTING, MAX_PIECES
from core.base.progress import Progress, no_progress, part_of
from core.puzzle import play
from core.puzzle.cards.layouts import LAYOUTS
from core.puzzle.cards.worksheet import PICTURE_SIDE, Worksheet, square_worksheet
from core.puzzle.formats.entries import Dealt, Head
from core.puzzle.formats.writing import strict_json
from core.puzzle.model.checker import faults
from core.puzzle.model.halves import check_halves
from core.puzzle.model.layout import HOLE, Layout, Size, inverse
from core.puzzle.model.outlines import Cell
from core.puzzle.model.pairs import Pair
from core.puzzle.model.picture import Picture, cell_for, checked_pixels
from core.puzzle.model.pieces import PieceSet, as_mapping, gather
from core.puzzle.model.solution import DEFAULT_TIME_LIMIT, Solution, SolveStatus
from core.puzzle.model.tiles import plain_cell
from core.puzzle.model.wording import show_value
from core.text import check_version, checked
from core.text.literals import is_too_deep

if TYPE_CHECKING:  # games need NumPy, which assembling a classic set does not wait for
    from core.puzzle.formats.games import Standing
    from core.puzzle.play.game import Game

VERSION = 3

_HEAD, _PIECES, _PICTURE = "jigsaw.json", "pieces.jsonl", "picture"
_FIRST_NAME_AT = 30
_PIECES_PER_LINE = 4096
# A member with a password, or nesting too deep, is a RuntimeError.
_UNREADABLE = (zipfile.BadZipFile, EOFError, OverflowError, RuntimeError, ValueError)


@dataclass(frozen=True, eq=False, repr=False)
class Document:
    """`rotate`, `size` and `time_limit` are what `solve` takes.

    `cut_from` is the board that a set with repeating IDs was cut from, which no search may find
    again. A picture holds its own. A `title` heads its pages, whatever the file is named.
    A `worksheet` has pieces only if its cards are squares.
    """

    pieces: PieceSet
    name: str = ""
    rotate: bool = False
    size: tuple[int, int] | None = None
    time_limit: float | None = DEFAULT_TIME_LIMIT
    picture: Picture | None = None
    game: "Game | None" = None
    cut_from: Layout | None = None
    title: str = ""
    worksheet: Worksheet | None = None

    @property
    def known_solution(self) -> Solution | None:
        """The board that the pieces were cut from, unless the options rule it out."""
        layout = self.picture.layout if self.picture else self.cut_from
        if layout is None or (any(layout.turns) and not self.rotate):
            return None
        suits = self.picture or self.size in (None, layout.size)
        return Solution(SolveStatus.SOLVED, layout, rotate=self.rotate) if suits else None

    @cached_property
    def cell(self) -> Cell:
        """The shape of the pieces, scaled so that the shorter side is 1."""
        if self.picture is None:
            return plain_cell(self.pieces, rotate=self.rotate)
        return cell_for(self.picture.pixels, self.picture.layout.size, rotate=self.rotate)

    def with_halves(self, rule: str) -> "Document":
        """Under another rule, the board that it was cut from is no solution."""
        if rule == self.pieces.halves:
            return self
        if self.picture or self.pieces.pairs:
            raise SandsawError("A picture or a worksheet has its own way to join, and no halves.")
        pieces = replace(self.pieces, halves=rule)
        if rule and not pieces.joining.mates:
            raise SandsawError(f"No ID is a half by the rule {show_value(rule)}.")
        return replace(self, pieces=pieces, cut_from=None, game=None)

    def shape(self, tab_percent: float | None) -> Cell:
        """The cell with tabs of another size."""
        if tab_percent and (self.pieces.halves or self.pieces.pairs):
            raise SandsawError("Tabs come from equal IDs, so halves and pairs have straight edges.")
        return self.cell if tab_percent is None else self.cell.with_tabs(tab_percent)

    def new_game(self, size: Size) -> "Game":
        return play.new_game(self.pieces, size, self.cell, box=self.picture is not None)


def card_document(sheet: Worksheet) -> Document:
    """Of cards that are no square pieces."""
    return Document(PieceSet((), ([], [], [], []), pairs=sheet.rows), worksheet=sheet)


def is_jigsaw_file(first_bytes: bytes) -> bool:
    """Whether a file that starts with these 64 or more bytes is a document."""
    return first_bytes[:4] == b"PK\3\4" and first_bytes.startswith(_HEAD.encode(), _FIRST_NAME_AT)


def write_document(document: Document, path: FilePath, *, progress: Progress = no_progress) -> None:
    head = json.dumps(_head_of(document), separators=(",", ":"))
    lines = b"".join(_piece_lines(document.pieces, progress))
    with atomic_write(path) as stream, zipfile.ZipFile(stream, "w") as archive:
        # A bare ZipInfo has a fixed date, so the same work always gives the same bytes.
        archive.writestr(zipfile.ZipInfo(_HEAD), head)
        archive.writestr(zipfile.ZipInfo(_PIECES), lines)
        if document.picture is not None:
            archive.writestr(zipfile.ZipInfo(_PICTURE), document.picture.data)
        for name, data in document.worksheet.pictures.items() if document.worksheet else ():
            archive.writestr(zipfile.ZipInfo(name), data)


def parse_document(data: bytes, *, progress: Progress = no_progress) -> Document:
    """The document in a file's content, checked whole."""
    with _as_damage():
        archive = zipfile.ZipFile(io.BytesIO(data))
        head = checked(json.loads(_member(archive, _HEAD)), dict[str, Any], _HEAD)
    check_version("puzzle", head.get("version"), VERSION)
    with _as_damage():
        return _document_of(checked(head, Head, _HEAD), archive, progress)


def read_standing(path: FilePath) -> "Standing | None":
    """How far the game in a document has come, without reading its pieces. None if it has none."""
    from core.puzzle.formats.games import standing_of

    with suppress(OSError, *_UNREADABLE), zipfile.ZipFile(path) as archive:
        head = json.loads(_member(archive, _HEAD))
        return standing_of(head.get("game")) if isinstance(head, dict) else None
    return None


def _head_of(document: Document) -> dict[str, Any]:
    from core.puzzle.formats.games import game_entry

    pieces, cut = document.pieces, document.cut_from
    shown = document.picture.layout if document.picture else None
    added: dict[str, Any] = {
        "halves": pieces.halves,
        "pairs": pieces.pairs,
        "title": document.title,
    }
    added = {name: value for name, value in added.items() if value}
    version = 2 if document.game or added else 1  # so that more releases can read it
    if (sheet := document.worksheet) and (sheet.pictures or not pieces):
        version, added["pictures"] = VERSION, tuple(sheet.pictures)
        if not pieces:
            added["dealt"] = {"layout": sheet.layout.name, "cards": sheet.cards}
    return {
        "version": version,
        **added,
        "name": document.name,
        "rotate": document.rotate,
        "size": document.size,
        "time_limit": document.time_limit,
        "rows": pieces.rows,
        "lines": list(map(pieces.line_of, range(len(pieces)))) if pieces.line_of(0) else None,
        "picture": shown and {"size": shown.size, "places": shown.places, "turns": shown.turns},
        "game": document.game and game_entry(document.game),
        "cut_from": cut
        and {"size": cut.size, "layout": cut.pieces, "turns": [cut.turns[p] for p in cut.pieces]},
    }


def _piece_lines(pieces: PieceSet, progress: Progress) -> Iterator[bytes]:
    for start in range(0, len(pieces), _PIECES_PER_LINE):
        progress(start / len(pieces))
        batch = pieces.pieces[start : start + _PIECES_PER_LINE]
        plain = [piece if type(piece) is dict else as_mapping(piece) for piece in batch]
        # NaN stays, though it is no JSON, so that the work opens whole.
        yield strict_json(json.dumps(plain, separators=(",", ":")), "NaN").encode() + b"\n"


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except _UNREADABLE as error:
        why = error if isinstance(error, SandsawError) else "It may have been cut short."
        raise SandsawError(f"This puzzle file is damaged. {why}") from error


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    if name not in archive.namelist():
        raise SandsawError(f"It has no {name}.")
    if archive.getinfo(name).compress_type != zipfile.ZIP_STORED:
        raise SandsawError(f"Its {name} is compressed, which Sandsaw never does.")
    return archive.read(name)


def _document_of(head: Head, archive: zipfile.ZipFile, progress: Progress) -> Document:
    pictures = {name: _member(archive, name) for name in head.pictures}
    for data in pictures.values():
        checked_pixels(data, PICTURE_SIDE)
    if head.dealt is not None:
        sheet = _worksheet_of(head.dealt, head.pairs, pictures)
        return replace(card_document(sheet), name=head.name, title=head.title)
    listed = _listed_pieces(_member(archive, _PIECES), part_of(progress, 0, 0.4))
    if head.rows is not None:
        _check_each_once((n for n in chain(*head.rows) if n != HOLE), len(listed), "rows")
    if head.halves:
        check_halves(head.halves)
    lines: Any = head.lines or ()
    checking = part_of(progress, 0.6, 0.8)
    pieces = gather(
        listed, rows=head.rows, find_lines=lambda: lines, progress=part_of(progress, 0.4, 0.6)
    )
    pieces, picture, board = replace(pieces, halves=head.halves, pairs=head.pairs), None, None
    if (shown := head.picture) is not None:
        _check_each_once(shown.places, len(pieces), "places", shown.turns)
        layout = Layout(*shown.size, inverse(shown.places), shown.turns)
        picture = Picture(data := _member(archive, _PICTURE), checked_pixels(data), layout)
        _check_fit(layout, "picture", pieces, head.rotate, checking)
    if (cut := head.cut_from) is not None:
        _check_each_once(cut.layout, len(pieces), "cut_from", cut.turns)
        board = Layout(*cut.size, cut.layout, tuple(cut.turns[at] for at in inverse(cut.layout)))
        _check_fit(board, "answer", pieces, True, checking)
    options = head.name, head.rotate, head.size, head.time_limit
    cards = square_worksheet(pieces, board, head.rotate, pictures) if board and head.pairs else None
    document = Document(pieces, *options, picture, None, board, head.title, cards)
    if head.game is None:
        return document
    from core.puzzle.formats.games import game_of

    return replace(document, game=game_of(head.game, head.version, document.new_game))


def _worksheet_of(dealt: Dealt, rows: tuple[Pair, ...], pictures: dict[str, bytes]) -> Worksheet:
    layout, pairs = LAYOUTS[dealt.layout], sum(map(all, rows))
    for decoys in (False, True) if pairs else ():
        tiling = layout.tiling(pairs, decoys)
        sheet = Worksheet(rows, layout, tiling, dealt.cards, bool(layout.turning), pictures)
        if sheet.is_sound:
            return sheet
    raise SandsawError("Its cards do not carry its pairs.")


def _listed_pieces(lines: bytes, progress: Progress) -> list[dict[str, Any]]:
    pieces: list[dict[str, Any]] = []
    stream = io.BytesIO(lines)
    for line in stream:
        progress(stream.tell() / len(lines))
        batch = json.loads(line)
        if not isinstance(batch, list) or set(map(type, batch)) != {dict}:
            raise SandsawError("A line of its pieces is no list of them.")
        brackets = line.count(b"[") + line.count(b"{") - len(batch)
        if brackets >= MAX_NESTING and is_too_deep(batch):
            raise SandsawError(f"A piece is nested deeper than the limit of {MAX_NESTING} levels.")
        pieces += batch
        if len(pieces) > MAX_PIECES:
            raise SandsawError(f"It has more pieces than the limit of {MAX_PIECES:,}.")
    if not pieces:
        raise SandsawError("It has no pieces.")
    return pieces


def _check_each_once(
    numbers: Iterable[int], count: int, entry: str, turns: tuple[int, ...] | None = None
) -> None:
    if sorted(numbers) != list(range(count)) or (turns is not None and len(turns) != count):
        raise SandsawError(f"Its entry “{entry}” does not list each piece once.")


def _check_fit(
    layout: Layout, name: str, pieces: PieceSet, rotate: bool, progress: Progress
) -> None:
    """A stored board is shown as the solution, so it has to be one."""
    if any(faults(pieces.sides, layout, rotate=rotate, joining=pieces.joining, progress=progress)):
        raise SandsawError(f"Its pieces do not fit together as its {name} says.")
