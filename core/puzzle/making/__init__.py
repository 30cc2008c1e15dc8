"""New puzzles: `cutting` makes a shuffled set; `new_puzzle` and `worksheet` make documents."""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from core.puzzle.making.cutting import cut
    from core.puzzle.making.new_puzzle import new_document, size_for
    from core.puzzle.making.worksheet import Proofreading, make_worksheet, proofread
else:
    __getattr__ = lazy_names(__name__)
