"""Seeded runs of single grains, their statistics, and what theory expects.

Start at `drops.py`. `stream.py` rains for scripts, and `recording.py` for the window.
"""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from core.sandpile.rain.charts import rain_charts
    from core.sandpile.rain.drops import Drops
    from core.sandpile.rain.statistics import FIT_METHOD
    from core.sandpile.rain.warm_up import steady_pile
else:
    __getattr__ = lazy_names(__name__)
