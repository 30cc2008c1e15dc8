"""The files that hold piles. Start at `reading` and `writing`.

`document`, `png` and `npy` are the binary formats. Text is `points`, or goes through `detection`
to `lists`, `tables` or `model/digits.py`; `cells`, `labels` and `blocks` serve the first two.
Files that hold a graph go to `graphs`.
"""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from core.sandpile.formats.document import is_document
    from core.sandpile.formats.writing import (
        board_notices,
        pile_text,
        rule_notices,
        write_any_pile,
        write_sand,
    )
else:
    __getattr__ = lazy_names(__name__)
