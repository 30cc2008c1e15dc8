"""What is known of a piece of work besides its content."""

import os
import stat
from dataclasses import dataclass
from pathlib import Path

Stamp = tuple[int, int]
"""A file's time of change and its size, which tell one version of it from another."""


@dataclass(frozen=True)
class WorkInfo:
    title: str = ""
    path: Path | None = None  # the file that it was read from, or last saved to
    stamp: Stamp | None = None  # of that file at that time
    writable: bool = False  # Sandsaw wrote that file, so Save may replace it
    modified: bool = True  # neither a file nor an example holds it

    @property
    def name(self) -> str:
        return self.title or "Untitled"

    @property
    def is_blank(self) -> bool:
        """Whether it is the untouched opening screen."""
        return not (self.title or self.modified)

    def can_be_had_again(self) -> bool:
        """Whether it is an untouched example, or a copy of a file that is still there."""
        return not self.modified and (self.path is None or stamp_of(self.path) is not None)

    def belongs_to(self, path: Path) -> bool:
        return self.path is not None and os.path.realpath(self.path) == os.path.realpath(path)


def stamp_of(path: Path) -> Stamp | None:
    """None if it is missing, or is no ordinary file that could be read a second time."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return (status.st_mtime_ns, status.st_size) if stat.S_ISREG(status.st_mode) else None
