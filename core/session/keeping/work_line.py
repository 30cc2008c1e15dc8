"""What a tab tells of its work."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from core.session.keeping.info import WorkInfo
from core.session.keeping.store import Entry


@dataclass(frozen=True, eq=False)
class WorkLine:
    """Names one line of work: Open, Paste and New each start one, and its undo steps share it.

    The fields say how it began. The tracker knows what has become of it since.
    """

    info: WorkInfo = field(default_factory=WorkInfo)
    entry: Entry | None = None  # the recent work that it resumes
    reading: Mapping[str, Any] = field(default_factory=dict)  # options chosen for its file
    parent: "WorkLine | None" = None  # the line that it branched from

    def branch(self) -> "WorkLine":
        """Start a new line of work on the same file, which leaves this one kept as it is."""
        return WorkLine(replace(self.info, modified=True), reading=self.reading, parent=self)


class Snapshot(NamedTuple):
    """The work at one moment. It is cheap to make, and its functions are safe on any thread.

    Two `mark`s are equal if the work is. Work that is still on its way is marked with its line.
    """

    work_line: WorkLine
    mark: object
    work: Callable[[], Any]
    thumbnail: Callable[[], bytes]


def built_in(title: str = "") -> WorkLine:
    """For an example or the opening screen, where nothing is unsaved until it is changed."""
    return WorkLine(WorkInfo(title, modified=False))
