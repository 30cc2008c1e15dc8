"""The menu of encodings, for a file that is not Unicode."""

from collections.abc import Callable
from functools import partial

from core.session.keeping.prompts import Choice

_ENCODINGS = {
    "Western": ("Windows-1252", "ISO-8859-1", "ISO-8859-15", "Mac-Roman", "CP437", "CP850"),
    "Central European": ("Windows-1250", "ISO-8859-2", "Mac-Latin2", "CP852"),
    "Baltic": ("Windows-1257", "ISO-8859-13"),
    "Cyrillic": ("Windows-1251", "KOI8-R", "KOI8-U", "ISO-8859-5", "Mac-Cyrillic", "CP866"),
    "Greek": ("Windows-1253", "ISO-8859-7"),
    "Turkish": ("Windows-1254", "ISO-8859-9"),
    "Hebrew": ("Windows-1255", "ISO-8859-8"),
    "Arabic": ("Windows-1256", "ISO-8859-6"),
    "Thai": ("CP874", "TIS-620"),
    "Vietnamese": ("Windows-1258",),
    "Chinese": ("GB18030", "Big5"),
    "Japanese": ("Shift-JIS", "CP932", "EUC-JP"),
    "Korean": ("CP949", "EUC-KR"),
    "Unicode": ("UTF-8", "UTF-16-LE", "UTF-16-BE"),
}


def encoding_menu(read_in: Callable[[str], object]) -> Choice:
    return "Encoding", [
        (script, [(name, partial(read_in, name)) for name in names])
        for script, names in _ENCODINGS.items()
    ]
