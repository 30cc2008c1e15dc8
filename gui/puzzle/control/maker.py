"""The ways to a puzzle of one's own: New Puzzle, and worksheets."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from core.base.progress import Progress
from core.puzzle.assembly import solve_document
from core.puzzle.formats import Document, PairList
from core.puzzle.workspace import Origin, Puzzle, PuzzleSession, PuzzleState
from core.session import Event
from core.session.keeping import WorkInfo, WorkLine
from gui.puzzle import dialogs
from gui.widgets.makers import make_action


class PuzzleMaker:
    def __init__(
        self, parent: QWidget, session: PuzzleSession, sandpile_picture: Callable[[], QImage]
    ) -> None:
        self._parent, self._session, self._sandpile_picture = parent, session, sandpile_picture
        self.cut_ordered: Event[[]] = Event()  # a new puzzle is on show, for its cut lines
        self.print_ordered: Event[[]] = Event()
        act = partial(make_action, parent)
        self.worksheet = act("New Wor&ksheet…", self.make_worksheet, "Ctrl+Shift+N")
        self.edit_pairs = act("Edit the P&airs…", self._edit_worksheet, "Ctrl+E")
        session.replaced.connect(self._enable)
        self._enable()

    def make_new(self, photo: Path | None = None) -> None:
        dialog = dialogs.NewPuzzleDialog(self._parent, self._session.runner, self._sandpile_picture)
        dialog.ordered.connect(self._session.play_new)
        dialog.ordered_to_cut.connect(self._make_to_cut)
        dialog.open()
        if photo is not None:
            dialog.pictures.use_file(photo)

    def make_worksheet(self, listed: PairList | None = None) -> None:
        """From a list that was opened or pasted, or from one that is yet to be typed."""
        self._ask_for_pairs(listed or PairList(()), None)

    def _make_to_cut(self, cut: Callable[[Progress], Document]) -> None:
        def make(progress: Progress) -> PuzzleState:
            if (document := cut(progress)).known_solution is None:  # Export needs it at once
                document = replace(
                    document, cut_from=solve_document(document, progress=progress).layout
                )
            return self._session.state_of(document, Origin(WorkLine(WorkInfo(document.name))))

        def show(state: PuzzleState) -> None:
            self._session.show(state)
            self.cut_ordered.emit()

        self._session.load("Cutting", make, show)

    def _edit_worksheet(self) -> None:
        if (puzzle := self._session.work) is not None:
            document = puzzle.document
            self._ask_for_pairs(PairList(document.pieces.pairs, title=document.title), puzzle)

    def _ask_for_pairs(self, listed: PairList, edited: Puzzle | None) -> None:
        def show(document: Document, is_to_print: bool) -> None:
            work_line = edited.origin.work_line if edited else WorkLine(WorkInfo(document.name))
            self._session.show(self._session.state_of(document, Origin(work_line)))
            if is_to_print:
                self.print_ordered.emit()

        old = edited.document if edited else None
        dialog = dialogs.WorksheetDialog(self._parent, self._session.runner, listed, old)
        dialog.made.connect(show)
        dialog.open()

    def _enable(self) -> None:
        puzzle = self._session.work
        self.edit_pairs.setEnabled(puzzle is not None and puzzle.is_worksheet)
