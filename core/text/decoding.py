"""From bytes to plain text."""

import json
import re

from core.base.errors import SandsawError

_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")  # in output saved from a terminal


def decode_text(data: bytes | str) -> str:
    """UTF-8, UTF-16 or Windows-1252 as `plain_text`."""
    text = data if isinstance(data, str) else _decoded(data)
    if "\0" in text:
        raise SandsawError("The file is not text that Sandsaw can read. Save it as UTF-8.")
    return plain_text(text)


def plain_text(text: str) -> str:
    """The text with `\\n` line ends, and no byte order mark or colour codes."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return _COLOUR.sub("", text) if "\x1b" in text else text


def _decoded(data: bytes) -> str:
    # Statistical detectors take short UTF-8 IDs for Windows-1252, so validity alone decides.
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
