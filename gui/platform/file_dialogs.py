"""Asking for a file to open or to write with the desktop's own dialog, in the folder last used."""

import re
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from gui.platform.storage import remember, setting
from gui.widgets.dialog import ask


def ask_open_path(parent: QWidget, title: str, filters: Sequence[str] = ()) -> Path | None:
    """`filters` look like "Pictures (*.png *.jpg)"; all files are always on offer."""
    dialog = _dialog(parent, title, [*filters, "All files (*)"], None)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _answer(dialog)


def ask_save_path(
    parent: QWidget, title: str, name: str, filters: Sequence[str], folder: Path | None = None
) -> Path | None:
    """`name` has no extension. A name typed with none gets the one of the chosen filter.

    A dialog asks about replacing only the name as it was typed. So the extension is added here,
    and not by Qt, and the file that it leads to gets a question of its own.
    """
    # Offered bare where it can be, since GTK leaves the name alone when the filter changes.
    offered = name + _extension(filters[0]) if _has_extension(Path(name)) else name
    while True:
        dialog = _dialog(parent, title, filters, folder)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.selectFile(offered)
        if (typed := _answer(dialog)) is None:
            return None
        chosen = _extension(dialog.selectedNameFilter()) or _extension(filters[0])
        if _has_extension(typed):
            return typed
        path = typed.with_name(typed.name.rstrip(".") + chosen)
        if not path.exists() or _may_replace(parent, path):
            return path
        offered, folder = typed.name, path.parent


def _dialog(
    parent: QWidget, title: str, filters: Sequence[str], folder: Path | None
) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(folder or setting("folder")))
    dialog.setNameFilters(list(filters))
    return dialog


def _answer(dialog: QFileDialog) -> Path | None:
    files = dialog.selectedFiles() if dialog.exec() else []
    dialog.deleteLater()
    if not files or not Path(files[0]).name:
        return None
    remember("folder", str(Path(files[0]).parent))
    return Path(files[0])


def _may_replace(parent: QWidget, path: Path) -> bool:
    text, detail = f"{path.name} already exists. Replace it?", f"It is in {path.parent}."
    return ask(parent, text, detail, risky="&Replace") == "risky"


def _has_extension(path: Path) -> bool:
    """A name such as "draft 1.2" has none."""
    return bool(re.fullmatch(r"\.[A-Za-z][A-Za-z0-9]*", path.suffix))


def _extension(name_filter: str) -> str:
    """GTK's dialog can report the filter as "", which has none."""
    found = re.search(r"\*(\.\w+)", name_filter)
    return found[1] if found else ""
