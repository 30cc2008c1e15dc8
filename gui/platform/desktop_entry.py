"""Puts Sandsaw in a Linux desktop's applications menu."""

import re
import sys
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QStandardPaths

from core.base.errors import SandsawError
from core.base.files import atomic_write


def install_desktop_entry() -> Path:
    """Write the entry and its icon for this user, pointing at this very installation."""
    data = Path(
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    )
    command = [sys.executable, str(Path(__file__).resolve().parents[2] / "main.py")]
    template = files("resources").joinpath("sandsaw.desktop").read_text(encoding="utf-8")
    entry = template.replace("Exec=sandsaw", "Exec=" + " ".join(map(_quoted, command)))
    icon = files("resources").joinpath("sandsaw.svg").read_bytes()
    _write(data / "icons/hicolor/scalable/apps/sandsaw.svg", icon)
    return _write(data / "applications/sandsaw.desktop", entry.encode())


def _quoted(argument: str) -> str:
    """Desktop entries undo backslashes twice: once as a value, once as a command."""
    escaped = re.sub(r'(["`$\\])', r"\\\1", argument).replace("\\", "\\\\").replace("%", "%%")
    return f'"{escaped}"'


def _write(path: Path, content: bytes) -> Path:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SandsawError(f"Cannot make {path.parent}: {error.strerror}.") from error
    with atomic_write(path) as stream:
        stream.write(content)
    return path
