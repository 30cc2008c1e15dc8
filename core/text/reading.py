"""The one way from a file's content to a reader of text."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress
from core.base.words import listed
from core.text.decoding import decode_text, plain_text
from core.text.lines import quoted
from core.text.notes import Notes
from core.text.preambles import without_size_lines
from core.text.workbooks import ZIP_MAGIC, sheets
from core.text.wrapping import unwrapped

_Result = TypeVar("_Result")

_ARCHIVES = {
    b"\xd0\xcf\x11\xe0": "an old or locked Office document. Save the sheet as .xlsx or CSV",
    b"\x1f\x8b": "compressed with gzip. Unpack it first",
}


def read_text(
    data: bytes | str,
    read: Callable[[str, Notes], _Result],
    *,
    encoding: str | None = None,
    progress: Progress = no_progress,
) -> _Result:
    """What `read` makes of a text, or of a workbook's sheet as tab-separated text.

    Its notes start with what was judged on the way here. `progress` is for unpacking a workbook.
    """
    refuse_foreign(data, _ARCHIVES)
    notes = Notes()
    if isinstance(data, bytes) and data.startswith(ZIP_MAGIC):
        return _read_first_sheet(sheets(data, notes, progress), read, notes)
    text = decode_text(data, encoding, notes)
    try:
        return _read_unwrapping(text, read, notes)
    except SandsawError as error:
        if notes.notices and notes.notices[0] not in str(error):  # the code page may be why
            raise SandsawError(" ".join([str(error), *notes.notices])) from error
        raise


def _read_unwrapping(text: str, read: Callable[[str, Notes], _Result], notes: Notes) -> _Result:
    """An ID may look like any wrapper, so text that reads as it stands is never rewritten."""
    try:
        return read(text, replace(notes))
    except SandsawError:
        notes = replace(notes)
        if (inner := without_size_lines(unwrapped(text, notes), notes)) == text:
            raise
    return read(inner, notes)


def _read_first_sheet(
    found: list[tuple[str, str]], read: Callable[[str, Notes], _Result], notes: Notes
) -> _Result:
    """The first sheet that reads, since a workbook may well begin with one of remarks."""
    refusal = ""
    for name, text in found:
        told = replace(notes)
        if others := [quoted(other) for other, _ in found if other != name]:
            told.add(
                f"Read the sheet {quoted(name)}, not {listed(others)}. "
                f"{refusal or 'To read another, move it to the front.'}"
            )
        try:
            return _read_unwrapping(plain_text(text), read, told)
        except SandsawError as error:
            refusal = refusal or f"Sheet {quoted(name)}: {error}"
    raise SandsawError(" ".join([refusal, *notes.notices]))


def refuse_foreign(data: bytes | str, kinds: dict[bytes, str]) -> None:
    """Refuse a file that starts with a key of `kinds`. The value says what it is and what to do."""
    start = data[:64] if isinstance(data, bytes) else data[:64].encode(errors="replace")
    for magic, advice in kinds.items():
        if start.startswith(magic):
            raise SandsawError(f"The file is {advice}.")


def within_memory(read: Callable[[], _Result]) -> _Result:
    with suppress(MemoryError):  # leaving the block frees what was read so far
        return read()
    raise SandsawError("There is not enough memory to read this file.")
