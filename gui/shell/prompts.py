"""The bars and dialogs through which a tab speaks of its work and its files."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from gui import platform, widgets
from gui.widgets.makers import plain_label
from gui.widgets.notice import NoticeBar


class TabPrompts:
    """The window's side of `Prompts`, which says what each part is for."""

    def __init__(self, parent: QWidget) -> None:
        self._parent = parent
        self.notice = NoticeBar(parent)
        self.file_notice = NoticeBar(parent, "fileNotice")
        self.warning = NoticeBar(parent, "warning", closable=False)
        self.receipt = plain_label(muted=True)
        self.receipt.setMaximumWidth(280)

    @property
    def is_asking(self) -> bool:
        return QGuiApplication.modalWindow() is not None

    def show_receipt(self, text: str) -> None:
        self.receipt.setText(text)

    def put_notice_away(self) -> bool:
        """False if there is none."""
        bars = [bar for bar in (self.notice, self.file_notice) if bar.isVisible()]
        for bar in bars[:1]:
            bar.dismiss()
        return bool(bars)

    def ask_where(self, name: str, filters: Sequence[str], folder: Path | None) -> Path | None:
        return platform.ask_save_path(self._parent, "Save As", name, filters, folder)

    def ask_to_replace(self, path: Path) -> bool | None:
        answer = widgets.ask(
            self._parent,
            f"{path.name} has changed on disk. Save over it?",
            "The changes that another window or program made to it would be lost.",
            safe="Save &As…",
            risky="&Replace",
        )
        return None if answer is None else answer == "risky"
