"""Where settings and unsaved work are kept between runs."""

import os
from pathlib import Path

from PySide6.QtCore import QLockFile, QSettings, QStandardPaths


def state_folder() -> Path:
    if chosen := os.environ.get("SANDSAW_HOME"):
        return Path(chosen)
    location = QStandardPaths.StandardLocation.GenericDataLocation
    return Path(QStandardPaths.writableLocation(location), "sandsaw")


def take_lock(path: Path) -> QLockFile | None:
    """None if a running window holds it. A disk with no room for a lock shuts nobody out."""
    lock = QLockFile(str(path))
    taken = not lock.tryLock(0) and lock.error() == QLockFile.LockError.LockFailedError
    return None if taken else lock


def setting(key: str, default: str = "") -> str:
    """A remembered text. The file can be damaged, so callers check what they get."""
    value = _settings().value(key, default)
    return value if isinstance(value, str) else default


def remember(key: str, value: str) -> None:
    _settings().setValue(key, value)


def _settings() -> QSettings:
    return QSettings(str(state_folder() / "settings.ini"), QSettings.Format.IniFormat)
