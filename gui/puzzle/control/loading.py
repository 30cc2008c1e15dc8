"""Brings puzzles in: from text, examples and New Puzzle, or as a change to the last one."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QImage

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.documents.about import About
from core.documents.subject import Subject, built_in
from core.puzzle.formats.document import Document
from core.puzzle.formats.pairs import PairList
from core.puzzle.formats.reading import parse_pieces
from core.session import Job
from gui.puzzle.control.examples import Example
from gui.puzzle.control.session import Origin, Puzzle, Session, Work, puzzle_of
from gui.shell.tab import Tab


class Loader:
    """Each change is checked whole in the background, and only then replaces what is shown."""

    def __init__(self, tab: Tab, session: Session, sandpile_picture: Callable[[], QImage]) -> None:
        self._tab, self._session, self._sandpile_picture = tab, session, sandpile_picture
        self._job: Job | None = None
        session.replaced.connect(self._cancel)

    @property
    def is_busy(self) -> bool:
        return self._job in self._tab.jobs.jobs

    def open_example(self, example: Example) -> None:
        def read(progress: Progress) -> Work:
            pieces = parse_pieces(example.read(), progress=progress).pieces
            document = Document(pieces, example.title, example.rotate, example.size)
            return work_of(document, built_in(example.title))

        self.start("Reading", read)

    def make_new(self, photo: Path | None = None) -> None:
        from gui.puzzle.dialogs.new_dialog import NewPuzzleDialog

        dialog = NewPuzzleDialog(self._tab, self._sandpile_picture)
        dialog.ordered.connect(lambda cut: self.start("Cutting", partial(_cut_work, cut)))
        dialog.open()
        if photo is not None:
            dialog.pictures.use_file(photo)

    def make_worksheet(self, listed: PairList | None = None) -> None:
        """From a list that was opened or pasted, or from one that is yet to be typed."""
        self._ask_for_pairs(listed or PairList(()), None)

    def edit_worksheet(self) -> None:
        if (puzzle := self._session.puzzle) is not None:
            document = puzzle.document
            self._ask_for_pairs(PairList(document.pieces.pairs, title=document.title), puzzle)

    def _ask_for_pairs(self, listed: PairList, edited: Puzzle | None) -> None:
        from gui.puzzle.dialogs.worksheet_dialog import WorksheetDialog

        def show(document: Document) -> None:
            subject = edited.origin.subject if edited else Subject(About(document.name))
            self._session.push(work_of(document, subject))

        dialog = WorksheetDialog(self._tab, listed, edited.document if edited else None)
        dialog.made.connect(show)
        dialog.open()

    def read_as(self, puzzle: Puzzle, changes: Mapping[str, Any], options: Document) -> None:
        """Take another reading of the same text, and solve it with the options of `options`."""
        way = {**puzzle.origin.way, **changes}
        subject = self._tab.opener.read_as(puzzle.origin.subject, **way)
        self.start("Reading", partial(parsed_work, puzzle.origin.text, subject, way, options))

    def solve_again(self, options: Document | None = None, *, as_laid: bool = False) -> None:
        """Solve the same pieces, by default as before. A game is kept unless its board changes."""
        if (puzzle := self._session.puzzle) is not None:
            old, new = puzzle.document, options or puzzle.document
            same_board = (old.rotate, old.size, old.pieces) == (new.rotate, new.size, new.pieces)
            game = self._session.game if same_board else None
            push = partial(self._session.push, resume_game=False)
            self.start("", lambda _: Work(puzzle_of(new, puzzle.origin, as_laid), game), push)

    def close_puzzle(self) -> None:
        self._session.push(Work())

    def start(
        self,
        label: str,
        work: Callable[[Progress], Any],
        on_done: Callable[[Any], object] | None = None,
        on_error: Callable[[SandsawError], object] | None = None,
    ) -> None:
        """Without `on_done`, the result is the next `Work`."""
        self._cancel()
        on_done = on_done or self._session.push
        self._job = self._tab.jobs.start(label, work, on_done, on_error=on_error)

    def _cancel(self) -> None:
        self._tab.jobs.cancel(self._job)


def work_of(document: Document, subject: Subject) -> Work:
    return Work(puzzle_of(document, Origin(subject)), document.game)


def _cut_work(cut: Callable[[Progress], Document], progress: Progress) -> Work:
    document = cut(progress)
    assert document.size is not None
    document = replace(document, game=document.new_game(document.size))
    return work_of(document, Subject(About(document.name)))


def parsed_work(
    text: bytes | str,
    subject: Subject,
    way: Mapping[str, Any],
    options: Document | None,
    progress: Progress,
) -> Work:
    size, rotate = (options.size, options.rotate) if options else (None, False)
    reading = parse_pieces(text, size=size, rotate=rotate, progress=progress, **way)
    document = Document(reading.pieces, subject.about.title, rotate, size or reading.size)
    if options is not None:
        pieces = replace(document.pieces, halves=options.pieces.halves)
        document = replace(document, pieces=pieces, time_limit=options.time_limit)
    has_order = reading.format == "eternity"
    is_open = has_order or reading.alternatives or way.get("border") or not reading.pieces.bordered
    kept = text if is_open else b""
    origin = Origin(subject, kept, reading.alternatives, reading.notices, way, has_order)
    return Work(puzzle_of(document, origin))
