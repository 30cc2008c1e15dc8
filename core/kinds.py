"""Which half of Sandsaw a file belongs to, judged from how it starts."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Literal

from core.base.errors import SandsawError
from core.puzzle.formats.document import is_jigsaw_file
from core.puzzle.formats.pairs import has_pair_header
from core.puzzle.formats.reading import looks_like_pieces
from core.sandpile.formats.reading import is_graph_or_result, is_pile_file
from core.text.decoding import decode_start, plain_text
from core.text.source import TextSource
from core.text.workbooks import ZIP_MAGIC, first_words

Half = Literal["sandpile", "puzzle"]

_START_BYTES = 2**16
_SIDES = 4  # rows of this many digits may be pieces, if they are enough for a 2×2 board
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0", re.DOTALL)
_DIGIT_ROWS = re.compile(r"\s*+[0-9x]++(?>[ \t]*+\n\s*+[0-9x]++)++\s*+")


def half_of_file(path: Path) -> Half | None:
    """None where the file could be either, or neither."""
    try:
        if not path.is_file():  # a look into a pipe would use it up
            return None
        with path.open("rb") as stream:
            start = stream.read(_START_BYTES)
        if is_pile_file(start):
            return "sandpile"
        if is_jigsaw_file(start) or _PICTURE.match(start):
            return "puzzle"
        if start.startswith(ZIP_MAGIC):
            return half_of_text("\t".join(dict.fromkeys(first_words(path))))
        text = decode_start(start)
    except (OSError, SandsawError):
        return None
    rows = text.split()
    is_pile = _DIGIT_ROWS.fullmatch(text) and (len(rows) < 4 or set(map(len, rows)) != {_SIDES})
    return "sandpile" if is_pile else half_of_text(text)


def half_of_text(text: str) -> Half | None:
    """Only headings and the marks of a graph or a result tell: bare numbers can be either."""
    source = TextSource(plain_text(text[:_START_BYTES]))
    with suppress(SandsawError):
        if looks_like_pieces(source) or has_pair_header(source):
            return "puzzle"
        return "sandpile" if is_graph_or_result(source) else None
    return None
