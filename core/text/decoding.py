"""From bytes to plain text."""

import re
from contextlib import suppress

from core.base.errors import ENCODING, SandsawError
from core.text.lines import quoted
from core.text.notes import Notes

# Statistics misread short files, so all other code pages pass for the commonest, with a notice.
_UNICODE = [f"utf-{n}{end}" for n in (16, 32) for end in ("", "-le", "-be")]
_UNICODE += ["utf-8", "utf-8-sig"]
_CODE_PAGE = "cp1252"
# Python counts these among its text encodings, but no file is saved in them.
_NOT_FOR_FILES = re.compile(r"idna|punycode|undefined|.*escape", re.IGNORECASE)
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")  # in output saved from a terminal


def decode_text(data: bytes | str, encoding: str | None = None, notes: Notes | None = None) -> str:
    """The bytes as `plain_text`. With no `encoding` they are Unicode, or else Windows-1252."""
    if encoding is not None:
        check_encoding(encoding)
    text = data if isinstance(data, str) else _decoded(data, encoding, notes or Notes())
    if "\0" in text:
        raise _unreadable("The file is not text that Sandsaw can read.")
    return plain_text(text)


def decode_start(data: bytes) -> str:
    """The first bytes of a file, which may end within a character."""
    return plain_text(data.decode(_detected(data), "ignore"))


def plain_text(text: str) -> str:
    """The text with `\\n` line ends, and no byte order mark or colour codes."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return _COLOUR.sub("", text) if "\x1b" in text else text


def check_encoding(name: str) -> None:
    with suppress(LookupError, ValueError, TypeError):
        if "a".encode(name) and not _NOT_FOR_FILES.fullmatch(name):
            return
    advice = "Give a name such as utf-8, cp1250, cp1251, mac-roman or shift-jis."
    raise SandsawError(f"There is no text encoding {quoted(str(name))}. {advice}")


def _decoded(data: bytes, chosen: str | None, notes: Notes) -> str:
    encoding = chosen or _detected(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "ignore").count("\n") + 1
        tried = "Unicode or Windows-1252" if not chosen and encoding == _CODE_PAGE else encoding
        byte = f"line {line} holds the byte 0x{error.object[error.start]:02X}"
        raise _unreadable(f"The file is not text in {tried}: {byte}.") from None
    if not chosen and encoding == _CODE_PAGE and not text.isascii():
        notes.add("The file is not Unicode, and was read as Windows-1252.", ENCODING)
    return text


def _detected(data: bytes) -> str:
    import chardet

    found = chardet.detect(
        data.replace(b"\x1b", b" "),  # or colour codes would pass for binary data
        include_encodings=(*_UNICODE, _CODE_PAGE),
        max_bytes=len(data) or 1,
        compat_names=False,
    )
    return found["encoding"] or "utf-8"


def _unreadable(problem: str) -> SandsawError:
    return SandsawError(f"{problem} Save it as UTF-8, or choose its encoding.", ENCODING)
