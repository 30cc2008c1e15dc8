"""Export: what to write and in which format, beside a preview of that very file."""

import tempfile
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, QSize, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QSpinBox, QWidget

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.session import Runner
from core.session.keeping import Saver
from gui.platform.file_dialogs import ask_save_path
from gui.widgets.fields import choice_box
from gui.widgets.preview_dialog import Draw, PreviewDialog

Write = Callable[[Path, Progress], Sequence[str] | None]
"""Writes a file on another thread, and gives notices of what its format cannot hold."""

_MOST_PREVIEWED, _PREVIEW_BYTES = 300_000, 20_000


class Output(NamedTuple):
    """With no `draw`, the preview is the start of the file itself, if its `values` are few."""

    write: Write
    draw: Draw | None = None
    summary: str = ""
    values: int = 0


class Exportable(NamedTuple):
    """`output` and `fields` are given the extension. `ending` ends the file's usual name."""

    title: str
    formats: Mapping[str, str]
    output: Callable[[str], Output]
    fields: Callable[[str], Collection[QWidget]] = lambda kind: ()
    ending: str = ""


class ExportDialog(PreviewDialog):
    """The file is written by one of the tab's jobs, after the dialog has closed."""

    def __init__(self, parent: QWidget, jobs: Runner, saver: Saver) -> None:
        super().__init__(parent, jobs, "Export", "&Save…")
        self._saver = saver
        self._subjects: Sequence[Exportable] = ()
        self._rows: dict[QWidget, int] = {}
        self._output: Output | None = None
        self.subject, self.format = choice_box("What to export", {}), choice_box("Format", {})
        self.add_row("&What:", self.subject)
        self.add_row("&Format:", self.format)
        self.preview.failed.connect(self._refuse)

    @property
    def chosen(self) -> Exportable:
        return self._subjects[self.subject.currentIndex()]

    def add_field(self, caption: str, field: QWidget, *others: QWidget) -> None:
        """A row that shows while a subject's `fields` has `field`."""
        self._rows[field] = self.add_row(caption, field, *others)
        for each in (field, *others):
            if isinstance(each, QComboBox):
                each.currentIndexChanged.connect(self.refresh)
            elif isinstance(each, QCheckBox):
                each.toggled.connect(self.refresh)
            elif isinstance(each, QSpinBox | QDoubleSpinBox):
                each.valueChanged.connect(self.refresh)

    def show_field(self, field: QWidget, is_shown: bool) -> None:
        self.form.setRowVisible(self._rows[field], is_shown)

    def offer(self, subjects: Sequence[Exportable], first: Exportable | None = None) -> None:
        """Open the dialog."""
        self._subjects = subjects
        self.subject.addItems([each.title for each in subjects])
        self.subject.setCurrentIndex(subjects.index(first) if first in subjects else 0)
        self.subject.currentIndexChanged.connect(self._take_subject)
        self.format.currentIndexChanged.connect(self.refresh)
        self._take_subject()
        self.subject.setFocus()
        self.open()

    def suggest(self) -> None:
        """Set the fields that follow the subject, until the user sets them."""

    def confirmed(self, path: Path, write: Write) -> Write | None:
        """None asks for another name."""
        return write

    def refresh(self) -> None:
        if (kind := self.format.currentData()) is None:
            return
        shown = self.chosen.fields(kind)
        for field in self._rows:
            self.show_field(field, field in shown)
        try:
            self._output = output = self.chosen.output(kind)
        except SandsawError as error:
            self.preview.say(str(error))
            self._refuse()
            return
        self.summary.setText(output.summary)
        self.accept_button.setEnabled(True)
        if output.draw is None and (
            output.values > _MOST_PREVIEWED or kind in (".npy", ".sandpile")
        ):
            self.preview.say("This file has no preview.")
        else:
            self.preview.draw(output.draw or partial(_start_of_file, output.write, kind))

    def accept(self) -> None:
        if not self.takes_entries() or (output := self._output) is None:
            return
        name = self._saver.suggested_name() + self.chosen.ending
        kinds = [f"{self.format.currentText()} (*{self.format.currentData()})"]
        while path := ask_save_path(self, "Save the Export", name, kinds):
            if write := self.confirmed(path, output.write):
                show = "Open It", partial(QDesktopServices.openUrl, QUrl.fromLocalFile(path))
                # A name that had to be confirmed stands for many files, and opens none.
                is_picture = output.draw is not None and write is output.write
                self._saver.export(path, partial(write, path), [show] * is_picture)
                super().accept()
                return

    def _take_subject(self) -> None:
        with QSignalBlocker(self.format):
            last = self.format.currentText()  # by name: a PNG picture is not PNG frames
            self.format.clear()
            for suffix, label in self.chosen.formats.items():
                self.format.addItem(label, suffix)
            self.format.setCurrentIndex(max(self.format.findText(last), 0))
        self.suggest()
        self.refresh()

    def _refuse(self) -> None:
        self._output = None
        self.summary.clear()
        self.accept_button.setEnabled(False)


def _start_of_file(write: Write, kind: str, room: QSize, progress: Progress) -> str:
    with tempfile.TemporaryDirectory() as folder:
        write(path := Path(folder, f"preview{kind}"), progress)
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            return file.read(_PREVIEW_BYTES)
