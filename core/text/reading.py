"""The one way from a file's content to a reader of text."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from core.base.errors import SandsawError
from core.text.decoding import decode_text
from core.text.notes import Notes
from core.text.wrapping import unwrapped

_Result = TypeVar("_Result")

_ARCHIVES = {
    b"PK\3\4": "a zip archive, such as .xlsx or .npz. Save the sheet as CSV, or the array as .npy",
    b"\xd0\xcf\x11\xe0": "an Office document. Save the sheet as CSV",
    b"\x1f\x8b": "compressed with gzip. Unpack it first",
}


def read_text(data: bytes | str, read: Callable[[str, Notes], _Result]) -> _Result:
    """What `read` makes of the text as it stands or, if it refuses that, of the text unwrapped.

    An ID may look like any wrapper, so text that reads as it stands is never rewritten.
    """
    refuse_foreign(data, _ARCHIVES)
    text = decode_text(data)
    try:
        return read(text, Notes())
    except SandsawError:
        if (inner := unwrapped(text)) == text:
            raise
    return read(inner, Notes())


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
