"""What Anki adds to a list of pairs: a head of `#key:value` lines, and HTML in the cells."""

import re
from html import unescape

from core.text.notes import Notes
from core.text.scripts import scripted

SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}

_SETTING = re.compile(
    r'"?#(separator|html|columns|(?:guid|notetype|deck|tags)(?: column)?|if matches):(.*)\n?'
)
_HTML = re.compile(r"<br ?/?>|</(?:div|span|[biu]|su[bp])>|&nbsp;|<img ")
_SCRIPT = re.compile(r"<su([bp])>([^<>]*)</su\1>", re.IGNORECASE)
_MEDIA = re.compile(r"<img\b[^<>]*>|\[sound:[^][]*\]", re.IGNORECASE)
_BREAK = re.compile(r"</?(?:br|div|p|li|tr|td|hr)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>|<!--[^<>]*-->")


def settings_of(text: str) -> tuple[dict[str, str], int]:
    """The keys and values of the head, and how many lines it has."""
    settings, offset = [], 0
    while found := _SETTING.match(text, offset):
        settings.append((found[1], found[2][:1] + found[2][1:].rstrip(' \t,;"')))
        offset = found.end()
    return dict(settings), len(settings)


def is_html(text: str, settings: dict[str, str]) -> bool:
    """Older exports have no head, so their tags must tell."""
    return (
        settings["html"].strip().lower() == "true"
        if "html" in settings
        else "\t" in text and bool(_HTML.search(text))
    )


def without_html(cell: str, line: int, notes: Notes) -> str:
    if _MEDIA.search(cell) and not any("sounds" in notice for notice in notes.notices):
        notes.add(f"Left out pictures and sounds, the first on line {line}.")
    cell = _SCRIPT.sub(lambda x: scripted(unescape(x[2]), "_^"[x[1] in "pP"]), _MEDIA.sub("", cell))
    return unescape(_TAG.sub("", _BREAK.sub(" ", cell)))
