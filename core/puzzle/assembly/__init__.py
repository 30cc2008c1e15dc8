"""Putting a set together. Start with `solving`, which chooses the walk, search or diagnosis."""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from core.puzzle.assembly.documents import (
        HalvesOffer,
        count_document_solutions,
        halves_on_offer,
        solve_document,
        with_options,
    )
else:
    __getattr__ = lazy_names(__name__)
