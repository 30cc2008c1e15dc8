"""Sand as values. Start at `sand.py`; `pile.py` has its stable case, and `cascade.py` its steps."""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from core.sandpile.piles.cascade import (
        Cascade,
        burning,
        cascade_of_drop,
        in_random_order,
        restarted,
        starter,
    )
    from core.sandpile.piles.combining import sum_of
    from core.sandpile.piles.pile import Sandpile, settled
    from core.sandpile.piles.sand import Sand
    from core.sandpile.piles.steppers import Outcome
else:
    __getattr__ = lazy_names(__name__)
