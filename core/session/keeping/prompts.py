"""What keeping work needs of a window: places for its messages, and answers to its questions."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

Choice = tuple[str, "Callable[[], object] | Choices"]
"""A button's caption, and what it does or else the entries of its menu."""
Choices = Sequence[Choice]


def as_one_action(readings: Choices) -> Choices:
    """A notice has one button, so several other readings share a menu."""
    return [("Read Another Way", readings)] if len(readings) > 1 else readings


class Notice(Protocol):
    """Shows one message at a time, with a button for each choice."""

    is_error: bool

    @property
    def has_choices(self) -> bool: ...

    def text(self) -> str: ...

    def inform(self, text: str, choices: Choices = ()) -> None: ...

    def complain(self, text: str, choices: Choices = ()) -> None: ...

    def dismiss(self) -> None: ...


class Prompts(Protocol):
    @property
    def notice(self) -> Notice:
        """Tells of problems and judgements."""

    @property
    def file_notice(self) -> Notice:
        """Tells how the work stands to its file."""

    @property
    def warning(self) -> Notice:
        """Tells of work that cannot be kept. The user cannot dismiss it."""

    @property
    def is_asking(self) -> bool:
        """Whether a dialog is open, behind which the work should not change."""

    def show_receipt(self, text: str) -> None:
        """Say what was just written or reloaded. An empty text takes the receipt away."""

    def ask_where(self, name: str, filters: Sequence[str], folder: Path | None) -> Path | None:
        """Ask for the file to save to."""

    def ask_to_replace(self, path: Path) -> bool | None:
        """Ask about a file that changed on disk. False is to save elsewhere, and None to stop."""
