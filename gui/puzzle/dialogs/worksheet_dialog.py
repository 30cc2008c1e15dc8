"""Worksheet: the pairs and the title, beside the solved puzzle that they make."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QCheckBox, QDialogButtonBox, QLineEdit, QWidget

from core.base.errors import ENCODING, SandsawError
from core.base.files import read_file
from core.base.progress import Progress
from core.base.words import counted
from core.drawing import PAPERS
from core.puzzle.cards import LAYOUTS, SQUARES, TRIANGLES, CardLayout
from core.puzzle.formats import Document, PairList, parse_pairs, tidy
from core.puzzle.making import Proofreading, make_worksheet, proofread
from core.puzzle.model import Pair
from core.puzzle.printing import Handout, SolvedCards
from core.session import LatestJob, Runner
from core.session.keeping import encoding_menu
from core.text import quoted
from gui.platform.entries import keep_entries
from gui.platform.file_dialogs import ask_open_path
from gui.platform.storage import remember, setting
from gui.puzzle.dialogs.export_dialog import usual_paper
from gui.puzzle.dialogs.formula_palette import FormulaPalette
from gui.puzzle.dialogs.list_fields import ListFields
from gui.puzzle.dialogs.pair_table import PairTable
from gui.puzzle.painting import tiling_picture
from gui.puzzle.scenes import photo_filter
from gui.widgets.dialog import ask
from gui.widgets.fields import push_button
from gui.widgets.layouts import column, row
from gui.widgets.notice import NoticeBar
from gui.widgets.picture_list import PictureList
from gui.widgets.preview_dialog import PreviewDialog
from gui.widgets.sheets import sheet_picture

_FILTERS = ["Lists of pairs (*.csv *.tsv *.txt *.md *.xlsx *.ods)"]
_INVITATION = "Type, paste or open a list of questions and their answers."
_THUMBNAIL = 56
_USUAL_PAIRS, _MOST_SKETCHED = 18, 60


class _Made(NamedTuple):
    document: Document
    summary: str


class WorksheetDialog(PreviewDialog):
    made = Signal(object, bool)  # the Document, and whether to print it

    def __init__(
        self, parent: QWidget, jobs: Runner, listed: PairList, edited: Document | None
    ) -> None:
        super().__init__(parent, jobs, "Worksheet", "Apply" if edited else "Make")
        self._making = LatestJob(jobs, self._refuse)
        self._reading = LatestJob(jobs, self._refuse_list)
        self._proofreading = LatestJob(jobs)
        self._seed = random.getrandbits(32)
        self._kept, sheet = edited, edited.worksheet if edited else None
        self._document: Document | None = None
        self._is_accepted = self._is_to_print = False  # before the last edit was made up
        self._make_fields(sheet.pictures if sheet else {})
        if edited is None:
            keep_entries(self, "worksheet", {"decoys": self.decoys, "turned": self.turned})
            self._choose(LAYOUTS.get(setting("worksheet/layout"), SQUARES))
            self.accepted.connect(lambda: remember("worksheet/layout", self._card_layout.name))
        else:
            self._choose(sheet.layout if sheet else SQUARES)
            self.decoys.setChecked(sheet.has_decoys if sheet else not edited.pieces.bordered)
            self.turned.setChecked(edited.rotate)
        for signal in (
            self.table.edited,
            self.title.textChanged,
            self.layouts.currentRowChanged,
            self.decoys.toggled,
            self.turned.toggled,
        ):
            signal.connect(self._refresh)
        self.list_fields.changed.connect(self._read_again)
        self.table.refused.connect(self.notice.complain)
        self.table.pasted.connect(self._take_pasted)
        self.finished.connect(self._stop)
        self._take(listed)
        self.table.setFocus()

    def _make_fields(self, pictures: Mapping[str, bytes]) -> None:
        self.title, self.table = QLineEdit(maxLength=100), PairTable(pictures)
        self.layouts = PictureList("Layout", [name.title() for name in LAYOUTS], _THUMBNAIL, 3)
        self.layouts.setFixedSize(self.layouts.sizeHint())
        self.decoys, self.turned = QCheckBox("&Decoys"), QCheckBox("Cards are t&urned")
        self.decoys.setToolTip(
            "Texts that join nothing. A row with only one text is used for that."
        )
        self.list_fields, self.advice = ListFields(), NoticeBar(name="advice", closable=False)
        self.formulas = FormulaPalette(self.table.editor)
        self.formulas.addAction("Picture…", self._browse_pictures)
        opener = push_button("&Open a List…", self._browse, icon="open")
        shuffler = push_button("Deal A&gain", self._deal_again, icon="shuffle")
        self.print_button = push_button("&Print…", self._print)
        self.buttons.addButton(self.print_button, QDialogButtonBox.ButtonRole.ActionRole)
        self.add_row("&Title:", self.title, opener)
        for part in (self.list_fields, self.formulas, self.table, self.advice):
            self.form.addRow(part)
        choices = row(self.layouts, column(self.decoys, self.turned, shuffler))
        self.give_room_to_form(choices)

    @property
    def _card_layout(self) -> CardLayout:
        return list(LAYOUTS.values())[self.layouts.number]

    def _choose(self, layout: CardLayout) -> None:
        self.layouts.number = list(LAYOUTS).index(layout.name)

    def accept(self) -> None:
        self.table.finish_typing()
        self._is_accepted = self._making.is_running
        if not self._is_accepted and (document := self._document) is not None:
            super().accept()
            self.made.emit(document, self._is_to_print)

    def _print(self) -> None:
        self._is_to_print = True
        self.accept()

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
        self._proofreading.cancel()

    def _browse(self) -> None:
        if self._may_discard() and (path := ask_open_path(self, "Open Pairs", _FILTERS)):
            self._reading.start(partial(_read, path), self._take)

    def _browse_pictures(self) -> None:
        if path := ask_open_path(self, "Add a Picture", [photo_filter()]):
            self.table.add_picture(path)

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
        rows, layout, title = self.table.pairs, self._card_layout, self.title.text().strip()
        count = sum(all(map(str.strip, pair)) for pair in rows)
        for number, each in enumerate(LAYOUTS.values()):
            side = round(_THUMBNAIL * self.devicePixelRatio())
            picture = tiling_picture(each, min(count or _USUAL_PAIRS, _MOST_SKETCHED), side)
            self.layouts.set_picture(number, QPixmap.fromImage(picture))
        self.turned.setVisible(layout.turning is None)
        self._proofreading.start(partial(_proofread, rows), self._advise)
        if not count:
            self._making.cancel()
            self._refuse(SandsawError(_INVITATION))
            return
        make: Callable[..., tuple[Document, tuple[str, ...]]] = partial(
            make_worksheet,
            rows,
            seed=self._seed,
            layout=layout,
            decoys=self.decoys.isChecked(),
            rotate=self.turned.isChecked(),
            title=title,
            pictures=dict(self.table.pictures),
        )
        if (kept := self._kept) is not None and self._matches(kept):
            # Sheets that are printed already must still fit the key.
            make = partial(_retitled, kept, title)
        self._making.start(partial(_make, make, PAPERS[usual_paper()]), self._show)

    def _matches(self, document: Document) -> bool:
        if (sheet := document.worksheet) is None or sheet.layout is not self._card_layout:
            return False
        is_turned = self.turned.isChecked() if sheet.layout.turning is None else sheet.is_turned
        chosen = tuple(filter(any, self.table.pairs)), self.decoys.isChecked(), is_turned
        return chosen == (sheet.rows, sheet.has_decoys, sheet.is_turned)

    def _advise(self, proof: Proofreading) -> None:
        """One problem at a time, with its remedy."""
        full = [at for at, pair in enumerate(self.table.pairs) if all(map(str.strip, pair))]
        left_out = full[self._card_layout.seam_count(len(full)) :] if full else []
        self.table.mark(proof.faults, set(left_out))
        if proof.faults:
            self.advice.complain(next(iter(proof.faults.values())))
        elif proof.unmarked:
            told = f"{quoted(next(iter(proof.unmarked)))} looks like a formula."
            self.advice.inform(told, [("Typeset All", partial(self._typeset, proof.unmarked))])
        elif left_out:
            told = f"Squares leave out {counted(len(left_out), 'pair')}. Triangles use them all."
            self.advice.inform(told, [("Use Triangles", partial(self._choose, TRIANGLES))])
        else:
            self.advice.dismiss()

    def _typeset(self, marked: Mapping[str, str]) -> None:
        pairs = self.table.pairs
        self.table.set_pairs((marked.get(tidy(q), q), marked.get(tidy(a), a)) for q, a in pairs)

    def _show(self, made: _Made) -> None:
        self._document = made.document
        self.summary.setText(made.summary)
        self.preview.draw(partial(_draw, SolvedCards(made.document)))
        self._enable()
        if self._is_accepted:
            self.accept()

    def _refuse(self, error: SandsawError) -> None:
        self._document, self._is_accepted, self._is_to_print = None, False, False
        self.summary.clear()
        self.preview.say(str(error))
        self._enable()

    def _enable(self) -> None:
        for button in (self.accept_button, self.print_button):
            button.setEnabled(self._document is not None)


def _proofread(rows: list[Pair], progress: Progress) -> Proofreading:
    return proofread(((tidy(question), tidy(answer)) for question, answer in rows), progress)


def _retitled(kept: Document, title: str, progress: Progress) -> tuple[Document, tuple[str, ...]]:
    return replace(kept, title=title), ()


def _make(
    make: Callable[..., tuple[Document, tuple[str, ...]]], paper: complex, progress: Progress
) -> _Made:
    document, notices = make(progress=progress)
    assert document.worksheet is not None
    proofread(document.worksheet.rows, progress)  # the slow part, done where it can be stopped
    handout = Handout(document, paper)
    made = f"{document.worksheet.summary} of {handout.card_size:g} mm."
    return _Made(document, " ".join([made, *notices]))


def _read(path: Path, progress: Progress) -> PairList:
    listed = parse_pairs(read_file(path), progress=progress)
    return listed._replace(title=listed.title or path.stem)


def _draw(board: SolvedCards, room: QSize, progress: Progress) -> QImage:
    return sheet_picture(board.page(0, progress), room)
