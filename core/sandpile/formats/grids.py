"""The readers of text that is rows of cells, and the sign by which each is known."""

import re

from core.base.errors import SandsawError
from core.sandpile.formats import digit_rows, lists, tables
from core.sandpile.formats.cells import CellReader, CellRows
from core.text import SAMPLE, TextSource, claimed, line_at
from core.text.literals import CUT_SHORT

_CUT = re.compile(
    r"(?<![^\s,;|&\[{])(?:\.{2,3}|[…⋮⋯⋱])(?![^\s,;|&\]}])|<<\d+>>|\[Array\]|\[ reached "
)
_SIGNS = (
    (digit_rows.is_string, "digits"),
    (lists.is_list, "lists"),
    (lists.is_semicolon_rows, "semicolon-rows"),
    (digit_rows.is_digits, "digits"),
)
_READERS = {"digits": digit_rows.read_digits, "lists": lists.read_lists}
_READERS["semicolon-rows"] = lists.read_semicolon_rows


def read_grid(source: TextSource, cells: CellReader) -> CellRows:
    format = cells.format or claimed(source, _SIGNS) or "table"
    try:
        return _READERS.get(format, tables.read_table)(source, cells)
    except SandsawError:
        # Output that was too long to print is faulty in many ways, and this is their cause.
        for start in (0, max(len(source.text) - SAMPLE, 0)):
            if cut := _CUT.search(source.text, start, start + SAMPLE):
                line, problem = line_at(source.text, cut.start()), CUT_SHORT.replace("...", cut[0])
                raise SandsawError(f"Line {line}: {problem}.") from None
        raise
