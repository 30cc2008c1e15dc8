"""The Open Recent menu."""

import json
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from gui.platform.storage import remember, setting
from gui.widgets.makers import make_action, plain_menu_text

_KEPT = 10


class RecentMenu(QMenu):
    """Each file is kept with the half that read it, as the same numbers can suit both."""

    chosen = Signal(Path, str)

    def __init__(self, parent: QWidget) -> None:
        super().__init__("Open &Recent", parent)
        self.aboutToShow.connect(self._fill)

    def add(self, half: str, path: Path) -> None:
        name = str(path.absolute())
        others = [entry for entry in _entries() if entry[0] != name]
        remember("recent", json.dumps([(name, half), *others][:_KEPT]))

    def _fill(self) -> None:
        self.clear()
        entries = _entries()
        for name, half in entries:
            choose = partial(self.chosen.emit, Path(name), half)
            self.addAction(make_action(self, plain_menu_text(name), choose))
        self.addSeparator()
        clear = make_action(self, "&Clear List", lambda: remember("recent", "[]"))
        clear.setEnabled(bool(entries))
        self.addAction(clear)


def _entries() -> list[tuple[str, str]]:
    try:
        return [(str(name), str(half)) for name, half in json.loads(setting("recent", "[]"))]
    except (ValueError, TypeError):
        return []
