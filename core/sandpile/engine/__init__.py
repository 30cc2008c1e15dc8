"""Every fast toppler. Start at `paths.py`, which lists them; see docs/internals/engine.md."""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from core.sandpile.engine.counting.first_try import counted_in_steps
    from core.sandpile.engine.counting.runs import (
        Limits,
        least_words,
        run_steps,
    )
    from core.sandpile.engine.endless import spread_out
    from core.sandpile.engine.folding.passes import exact_sum
    from core.sandpile.engine.graphs.laplacian import laplacian_of
    from core.sandpile.engine.measuring import table_of
    from core.sandpile.engine.settling import (
        recurrent_form,
        settle,
        settle_long,
    )
    from core.sandpile.engine.sources import Source
else:
    __getattr__ = lazy_names(__name__)
