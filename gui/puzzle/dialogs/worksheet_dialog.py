"""Worksheet: the pairs and the title, beside the solved puzzle that they make."""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from core.base.errors import ENCODING, SandsawError
from core.base.files import read_file
from core.base.progress import Progress
from core.base.words import counted
from core.drawing import PAPERS
from core.puzzle.formats.document import Document
from core.puzzle.formats.pairs import PairList, parse_pairs
from core.puzzle.making import Worksheet, make_worksheet
from core.puzzle.model import Pair, name_size
from core.puzzle.play import count_seams
from core.puzzle.printing import Booklet, Cutout, answer_of, suggested_size
from core.session import LatestJob, Runner
from core.session.keeping import encoding_menu
from gui.platform.entries import keep_entries
from gui.platform.file_dialogs import ask_open_path
from gui.puzzle.dialogs.list_fields import ListFields
from gui.puzzle.dialogs.pair_table import PairTable
from gui.widgets.dialog import ask
from gui.widgets.fields import push_button
from gui.widgets.layouts import row
from gui.widgets.preview_dialog import PreviewDialog
from gui.widgets.sheets import sheet_picture

_FILTERS = ["Lists of pairs (*.csv *.tsv *.txt *.md *.xlsx *.ods)"]
_INVITATION = "Type, paste or open a list of questions and their answers."


class WorksheetDialog(PreviewDialog):
    made = Signal(object)  # the Document

    def __init__(
        self, parent: QWidget, jobs: Runner, listed: PairList, edited: Document | None
    ) -> None:
        super().__init__(parent, jobs, "Worksheet", "Apply" if edited else "Make")
        self._making = LatestJob(jobs, self._refuse)
        self._reading = LatestJob(jobs, self._refuse_list)
        self._seed = random.getrandbits(32)
        self._kept = edited if edited and edited.known_solution else None
        self._document: Document | None = None
        self._is_accepted = False  # before the last edit was made up
        self.title, self.table = QLineEdit(maxLength=100), PairTable()
        self.decoys = QCheckBox("&Decoys on the rim")
        self.decoys.setToolTip("They hide the border. A row with only one text is used for that.")
        self.turned = QCheckBox("Cards are t&urned")
        opener = push_button("&Open a List…", self._browse, icon="open")
        shuffler = push_button("Deal A&gain", self._deal_again, icon="shuffle")
        self.add_row("&Title:", self.title)
        self.list_fields = ListFields()
        self.list_fields.changed.connect(self._read_again)
        self.form.addRow(self.list_fields)
        self.form.addRow(self.table)
        self.form.addRow(row(opener, shuffler))
        self.form.addRow(row(self.decoys, self.turned))
        self.give_room_to_form()
        if edited is None:
            keep_entries(self, "worksheet", {"decoys": self.decoys, "turned": self.turned})
        else:
            self.decoys.setChecked(not edited.pieces.bordered)
            self.turned.setChecked(edited.rotate)
        for signal in (
            self.table.edited,
            self.title.textChanged,
            self.decoys.toggled,
            self.turned.toggled,
        ):
            signal.connect(self._refresh)
        self.table.refused.connect(self.notice.complain)
        self.table.pasted.connect(self._take_pasted)
        self.finished.connect(self._stop)
        self._take(listed)
        self.table.setFocus()

    def accept(self) -> None:
        self.table.finish_typing()
        self._is_accepted = self._making.is_running
        if not self._is_accepted and (document := self._document) is not None:
            super().accept()
            self.made.emit(document)

    def reject(self) -> None:
        if not self.isVisible() or self._may_discard():
            super().reject()

    def _may_discard(self, known: Sequence[Pair] = ()) -> bool:
        self.table.finish_typing()
        if [*filter(any, self.table.pairs)] in (self._given, list(known or self._given)):
            return True
        return ask(self, "Discard the pairs that you typed?", "", risky="&Discard") is not None

    def _stop(self) -> None:
        self._making.cancel()
        self._reading.cancel()

    def _browse(self) -> None:
        if self._may_discard() and (path := ask_open_path(self, "Open Pairs", _FILTERS)):
            self._reading.start(partial(_read, path), self._take)

    def _read_again(self, **more: str) -> None:
        if self._may_discard(self._listed.pairs):
            way = {"encoding": self._listed.encoding, **self.list_fields.way, **more}
            data = self._listed.data
            self._reading.start(
                lambda progress: parse_pairs(data, progress=progress, **way),
                partial(self._take, is_new=False),
            )
        else:
            self.list_fields.display(self._listed, is_new=False)

    def _refuse_list(self, error: SandsawError) -> None:
        self.list_fields.display(self._listed, is_new=False)
        self.notice.complain(str(error))

    def _take_pasted(self, listed: PairList, first: int) -> None:
        """Among other pairs, it cannot be read again."""
        if first or any(map(any, self.table.pairs)):
            self.table.set_pairs(listed.pairs, first)
            self._tell(listed._replace(alternatives=()))
        else:
            self._take(listed)
            self._given: list[Pair] = []

    def _take(self, listed: PairList, *, is_new: bool = True) -> None:
        self._listed, self._given = listed, list(listed.pairs)
        self.list_fields.display(listed, is_new=is_new)
        self.title.setText(listed.title or self.title.text())
        self.table.setRowCount(1)
        self.table.set_pairs(listed.pairs or [("", "")])
        self._tell(listed)

    def _tell(self, listed: PairList) -> None:
        self.notice.dismiss()
        chosen = [f"Read the list as {listed.encoding}."] if listed.encoding else []
        menu = [encoding_menu(lambda name: self._read_again(encoding=name))]
        if notices := [*chosen, *listed.notices]:
            is_open = bool(chosen) or ENCODING in listed.alternatives
            self.notice.inform(" ".join(notices), menu * is_open)

    def _deal_again(self) -> None:
        self._seed, self._kept = self._seed + 1, None
        self._refresh()

    def _refresh(self) -> None:
        make = partial(
            make_worksheet,
            self.table.pairs,
            seed=self._seed,
            decoys=self.decoys.isChecked(),
            rotate=self.turned.isChecked(),
            title=self.title.text().strip(),
        )
        if (kept := self._kept) is not None and self._matches(kept):
            # Sheets that are printed already must still fit the key.
            self._making.cancel()
            self._show(Worksheet(replace(kept, title=self.title.text().strip()), ()))
        elif any(map(all, self.table.pairs)):
            self._making.start(lambda progress: make(progress=progress), self._show)
        else:
            self._making.cancel()
            self._refuse(SandsawError(_INVITATION))

    def _matches(self, document: Document) -> bool:
        choices = self.turned.isChecked(), not self.decoys.isChecked()
        has_pairs = tuple(filter(any, self.table.pairs)) == document.pieces.pairs
        return has_pairs and choices == (document.rotate, document.pieces.bordered)

    def _show(self, worksheet: Worksheet) -> None:
        document = self._document = worksheet.document
        answer, paper = answer_of(document), PAPERS["A4"]
        assert answer is not None
        size = suggested_size(document, document.cell, paper, picture=False, ids=True)
        cell, shape = document.cell.scaled(size), answer.layout.size
        try:
            Booklet(document, answer, paper, cell, picture=False, ids=True)
        except SandsawError as error:
            self._refuse(error)
            return
        made = f"{counted(count_seams(shape), 'pair')} on {name_size(shape)} cards of {size:g} mm."
        self.summary.setText(" ".join([made, *worksheet.notices]))
        self.preview.draw(
            partial(_draw, Cutout(document, answer, cell, False, True, for_laser=False))
        )
        self.accept_button.setEnabled(True)
        if self._is_accepted:
            self.accept()

    def _refuse(self, error: SandsawError) -> None:
        self._document, self._is_accepted = None, False
        self.summary.clear()
        self.preview.say(str(error))
        self.accept_button.setEnabled(False)


def _read(path: Path, progress: Progress) -> PairList:
    listed = parse_pairs(read_file(path), progress=progress)
    return listed._replace(title=listed.title or path.stem)


def _draw(board: Cutout, room: QSize, progress: Progress) -> QImage:
    return sheet_picture(board.page(0, progress), room)
