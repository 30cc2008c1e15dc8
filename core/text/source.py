"""The one way from a file's content to the reader that claims it."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ParamSpec, TypeVar

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress, part_of, tracked
from core.base.words import listed
from core.text.decoding import decode_text, plain_text
from core.text.lines import SAMPLE, quoted, visible
from core.text.literals import Literal, first_literal
from core.text.notes import Notes
from core.text.tables import Table
from core.text.workbooks import ZIP_MAGIC, WorkbookSheet, sheets
from core.text.wrapping import unwrapped

_Result = TypeVar("_Result")
_Arguments = ParamSpec("_Arguments")

_SORTS: tuple[type[Exception], ...] = (ValueError, LookupError, TypeError, AttributeError)
_SORTS += (SyntaxError, RecursionError, OverflowError)
_ARCHIVES = {
    b"\xd0\xcf\x11\xe0": "an old or locked Office document. Save the sheet as .xlsx or CSV",
    b"\x1f\x8b": "compressed with gzip. Unpack it first",
}


@dataclass
class TextSource:
    """A text, which becomes a table or a literal once, however many readers look at it."""

    text: str
    notes: Notes = field(default_factory=Notes)
    report: Progress = no_progress
    is_sheet: bool = False
    _done: float = 0

    def progress(self, share: float) -> None:
        self._done = max(share, self._done)
        self.report(self._done)

    def tick(self, _: float) -> None:
        """The `Progress` of a stage that cannot tell how far it is, so that it can be cancelled."""
        self.report(self._done)

    def each(self, items: Iterable[_Result]) -> Iterator[_Result]:
        return tracked(items, self.tick, 1)

    @cached_property
    def head(self) -> str:
        return self.text[:SAMPLE]

    @cached_property
    def table(self) -> Table:
        if self.is_sheet and "\t" in self.head:
            return Table(self.text, "\t")
        return Table(unwrapped(self.text, self.notes))

    @cached_property
    def literal(self) -> Literal | None:
        """The start of the first dictionary or list of lists, which is enough to tell its kind."""
        return first_literal(self.head)

    def has(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self.head, re.MULTILINE)


def claimed(source: TextSource, readers: Iterable[tuple[Any, _Result]]) -> _Result | None:
    """The first reader whose sign, a pattern or a test, the text shows. No other is tried."""
    shown = (x for sign, x in readers if (sign(source) if callable(sign) else source.has(sign)))
    return next(shown, None)


def within_memory(read: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    def guarded(*arguments: _Arguments.args, **options: _Arguments.kwargs) -> _Result:
        with suppress(MemoryError):  # leaving the block frees what was read so far
            return read(*arguments, **options)
        raise SandsawError("There is not enough memory to read this file.")

    return guarded


@within_memory
def read_source(
    data: bytes | str,
    read: Callable[[TextSource], _Result],
    encoding: str | None = None,
    progress: Progress = no_progress,
    unpack: Callable[[bytes, Notes, Progress], list[WorkbookSheet]] = sheets,
) -> _Result:
    """What `read` makes of a text, or of the first sheet of a workbook that it does not refuse."""
    refuse_foreign(data, _ARCHIVES)
    notes, refusal = Notes(), None
    if isinstance(data, str) or not data.startswith(ZIP_MAGIC):
        text = decode_text(data, encoding, notes)
        try:
            return read(TextSource(text, replace(notes), progress))
        except SandsawError as error:  # the code page may be why
            raise notes.refusal(error) from error
    found = unpack(data, notes, part_of(progress, 0, 0))
    for sheet in found:
        told = Notes(notes.notices + sheet.notices)
        if others := [quoted(other.name) for other in found if other is not sheet]:
            why = refusal or "To read another, move it to the front."
            told.add(f"Read the sheet {quoted(sheet.name)}, not {listed(others)}. {why}")
        try:
            return read(TextSource(plain_text(sheet.text), told, progress, is_sheet=True))
        except SandsawError as error:
            named = SandsawError(f"Sheet {quoted(sheet.name)}: {error}", *error.alternatives)
            refusal = refusal or named
    raise notes.refusal(refusal or "The workbook is empty.") from refusal


@contextmanager
def explained(format: str, *errors: type[Exception]) -> Iterator[None]:
    """Libraries raise all sorts of errors on a damaged file, and warn of harmless things."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except SandsawError:
        raise
    except _SORTS + errors as error:
        problem = visible(str(error)[:200]).rstrip(".")
        raise SandsawError(f"This {format} is damaged: {problem}.") from None


def refuse_foreign(data: bytes | str, kinds: dict[bytes, str]) -> None:
    """Refuse a file that starts with a key of `kinds`. The value says what it is and what to do."""
    start = data[:64] if isinstance(data, bytes) else data[:64].encode(errors="replace")
    for magic, advice in kinds.items():
        if start.startswith(magic):
            raise SandsawError(f"The file is {advice}.")
