"""What a tab supplies so that its work can be opened, saved and kept."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from core.base.progress import Progress
from core.session import Session
from core.session.keeping.work_line import Snapshot, WorkLine

THUMBNAIL_SIDE = 256


class WorkFiles(ABC):
    """The `work` in these methods is whatever the tab's snapshots give."""

    session: Session[Any, Any]
    half: str
    suffix: str  # of the document, the one format that holds all of the work
    open_filters: tuple[str, ...]

    @abstractmethod
    def snapshot(self) -> Snapshot | None:
        """None if the tab is empty."""

    def promised(self, *, closing: bool) -> list[Snapshot]:
        """Each line of work as waiting actions will leave it, ending with the one then on show."""
        return []

    @abstractmethod
    def is_document(self, start: bytes) -> bool:
        """Whether a file whose first 64 bytes are these is one."""

    @abstractmethod
    def open_file(self, path: Path, work_line: WorkLine, *, reloading: bool) -> None: ...

    @abstractmethod
    def open_text(self, text: str) -> None: ...

    @abstractmethod
    def resume(self, work_line: WorkLine, load: Callable[[Progress], Any]) -> None:
        """Show the work that `load` gives in a job, as a new undo step."""

    @abstractmethod
    def begin_with(self, work_line: WorkLine, work: Any) -> None:
        """Show `work` as the start of the undo history."""

    @abstractmethod
    def read(self, path: Path, progress: Progress) -> Any:
        """The work in a document. Safe on any thread, as are `write` and `holds`."""

    @abstractmethod
    def write(self, work: Any, path: Path, progress: Progress) -> Sequence[str]:
        """Write the format that the extension names, and give notices of what it cannot hold."""

    @abstractmethod
    def holds(self, work: Any, path: Path) -> bool:
        """Whether the format that the extension names holds all of `work`."""

    @abstractmethod
    def save_filters(self, work: Any) -> Sequence[str]: ...

    def title_of(self, work: Any) -> str:
        return ""
