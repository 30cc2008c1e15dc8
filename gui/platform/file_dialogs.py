"""Asking for a file to open or to write, starting in the folder last used."""

import re
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from gui.platform.storage import remember, setting


def ask_open_path(parent: QWidget, title: str, filters: Sequence[str] = ()) -> Path | None:
    """`filters` look like "Pictures (*.png *.jpg)"; all files are always on offer."""
    dialog = _dialog(parent, title, [*filters, "All files (*)"])
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _answer(dialog)


def ask_save_path(parent: QWidget, title: str, name: str, filters: Sequence[str]) -> Path | None:
    """A name typed with no extension gets the first one of the chosen filter."""
    dialog = _dialog(parent, title, filters)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(_suffix(filters[0]))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(_suffix(chosen)))
    dialog.selectFile(name if Path(name).suffix else f"{name}.{_suffix(filters[0])}")
    return _answer(dialog)


def _dialog(parent: QWidget, title: str, filters: Sequence[str]) -> QFileDialog:
    dialog = QFileDialog(parent, title, setting("folder"))
    dialog.setNameFilters(list(filters))
    return dialog


def _answer(dialog: QFileDialog) -> Path | None:
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path is not None:
        remember("folder", str(path.parent))
    return path


def _suffix(name_filter: str) -> str:
    return str(re.findall(r"\*\.(\w+)", name_filter)[0])
