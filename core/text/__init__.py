"""From bytes to a table or a literal, for the readers of both halves. Start at `source`.

`decoding` turns bytes into text, and so does `workbooks`, with `sheets` and `number_formats` for
cells as they are shown. Text becomes `tables`, less its `wrapping`, or `literals`. Readers keep
their judgements in `notes`, and `checking` serves Sandsaw's own documents.
"""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from core.text.checking import check_version, checked, wrong_entry
    from core.text.lines import SAMPLE, SAMPLE_LINES, line_at, quoted, ragged, too_many
    from core.text.literals import STRING, Literal, Parser, first_literal, hashable
    from core.text.notes import Notes, warn_caller
    from core.text.numbers import as_number, bare, is_cell, is_whole, number_in, whole_in
    from core.text.source import TextSource, claimed, explained, read_source, within_memory
    from core.text.tables import R_LABEL, Row, Table, has_word
    from core.text.wrapping import PADDING, is_decoration, stated_numbers
else:
    __getattr__ = lazy_names(__name__)
