"""The recurrent piles of a board: testing, drawing and counting them. Start at `recurrence.py`."""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from core.sandpile.algebra.equations import laplacian, recurrent_of, whole_odometer
    from core.sandpile.algebra.group import (
        MAX_FACTOR_CELLS,
        MAX_GROUP_CELLS,
        decimal,
        group_size,
        invariant_factors,
        is_quick,
        order,
        written,
    )
    from core.sandpile.algebra.harmonics import HARMONICS, checked_for_harmonics
    from core.sandpile.algebra.means import green_mean
    from core.sandpile.algebra.members import (
        MAX_GENERATOR_CELLS,
        MAX_LISTED_CELLS,
        generator_heights,
        recurrent_batches,
        whole_group,
    )
    from core.sandpile.algebra.recurrence import (
        FROM_SINK,
        burning_tree,
        is_recurrent,
        lit,
        require,
    )
    from core.sandpile.algebra.sampling import (
        random_bits,
        recurrent_heights,
        stable_heights,
    )
else:
    __getattr__ = lazy_names(__name__)
