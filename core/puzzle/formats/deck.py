"""What Anki adds to a list of pairs: a head of `#key:value` lines, and HTML in the cells."""

import re
from html import unescape

from core.text import Notes
from core.text.number_formats import scripted

SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}

_KEYS = "separator|html|columns|(?:guid|notetype|deck|tags)(?: column)?|if matches"
SETTING = re.compile(rf'(?im)^"?#({_KEYS}):(.*)')
_HTML = re.compile(r"<br ?/?>|</(?:div|span|[biu]|su[bp])>|&nbsp;|<img ")
_SCRIPT = re.compile(r"<su([bp])>([^<>]*)</su\1>", re.IGNORECASE)
_MEDIA = re.compile(r"<img\b[^<>]*>|\[sound:[^][]*\]", re.IGNORECASE)
_BREAK = re.compile(r"</?(?:br|div|p|li|tr|td|hr)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"<(style|script)\b[^<>]*>[^<]*|</?[a-zA-Z][^<>]*>|<!--[^<>]*-->")


def settings_of(text: str) -> dict[str, str]:
    found = SETTING.findall("\n".join(text.split("\n", 20)[:20]))
    return {key.lower(): value[:1] + value[1:].rstrip(' \t,;"') for key, value in found}


def is_html(text: str, settings: dict[str, str], notes: Notes) -> bool:
    """Older exports have no head, so their tags must tell."""
    if "html" in settings:
        return settings["html"].strip().lower() == "true"
    if found := _HTML.search(text):
        notes.add(f"Took {found[0]} for HTML; a first line #html:false would keep it.")
    return bool(found)


def without_html(cell: str, line: int, notes: Notes) -> str:
    if _MEDIA.search(cell) and not any("sounds" in notice for notice in notes.notices):
        notes.add(f"Left out pictures and sounds, the first on line {line}.")
    cell = _SCRIPT.sub(lambda x: scripted(unescape(x[2]), "_^"[x[1] in "pP"]), _MEDIA.sub("", cell))
    return unescape(_TAG.sub("", _BREAK.sub(" ", cell)))
