"""Guess and repair on any graph, over its sparse Laplacian. Start at `solving.py`."""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from core.sandpile.engine.graphs.solving import (
        burning_script,
        mean_topplings,
        recurrent_form,
        settle,
    )
else:
    __getattr__ = lazy_names(__name__)
