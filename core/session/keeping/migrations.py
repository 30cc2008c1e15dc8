"""What older releases wrote differently, and where each difference is made up for.

A document is migrated by its reader, as it is read. Every version has a fixture in
`tests/data/saved`.

document    versions  reader
.sandpile   1 to 4    core/sandpile/formats/document.py
experiment  1 and 2   core/sandpile/experiment/document.py
.jigsaw     1 and 2   core/puzzle/formats/document.py, and games.py beside it for the game

The data folder has changed once, and is migrated here.
"""

from contextlib import suppress
from pathlib import Path

from core.session.keeping.info import WorkInfo, stamp_of
from core.session.keeping.work_line import WorkLine

_OLD_NAMES = {"sandpile": "table.sandpile", "puzzle": "puzzle.jigsaw"}


class OldWorkFile:
    """Version 1.0 kept a tab's work in one file. It is deleted once the store has that work."""

    def __init__(self, data_folder: Path, half: str) -> None:
        self.path = data_folder / _OLD_NAMES[half]
        self._work_line: WorkLine | None = None

    def exists(self) -> bool:
        return stamp_of(self.path) is not None

    def adopt(self, title: str) -> WorkLine:
        """Start the line of work that carries on from this file."""
        self._work_line = WorkLine(WorkInfo(title))
        return self._work_line

    def note_kept(self, work_line: WorkLine) -> None:
        if work_line is self._work_line:
            self._work_line = None
            with suppress(OSError):
                self.path.unlink()
