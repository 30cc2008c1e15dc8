"""What a tab tells of its work."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from core.session.keeping.about import About
from core.session.keeping.store import Entry


@dataclass(frozen=True, eq=False)
class Subject:
    """Names one line of work: Open, Paste and New each start one, and its undo steps share it.

    The fields say how it began. The tracker knows what has become of it since.
    """

    about: About = field(default_factory=About)
    entry: Entry | None = None  # the recent work that it resumes
    reading: Mapping[str, Any] = field(default_factory=dict)  # options chosen for its file
    parent: "Subject | None" = None  # the line that it branched from

    def branch(self) -> "Subject":
        """Start a new line of work on the same file, which leaves this one kept as it is."""
        return Subject(replace(self.about, modified=True), reading=self.reading, parent=self)


class Snapshot(NamedTuple):
    """The work at one moment. It is cheap to make, and its functions are safe on any thread.

    Two `mark`s are equal if the work is. Work that is still on its way is marked with its subject.
    """

    subject: Subject
    mark: object
    work: Callable[[], Any]
    thumbnail: Callable[[], bytes]


def built_in(title: str = "") -> Subject:
    """For an example or the opening screen, where nothing is unsaved until it is changed."""
    return Subject(About(title, modified=False))
