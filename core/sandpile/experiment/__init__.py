"""A model at several sizes, with errors. Start at `running.py`.

A `design` is run as replicas. `estimates` turns their sums into a `result`, whose `exponents` allow
for their `drift` with size. `charts` and `tables` show it, and `document` and `exports` save it.
"""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from core.sandpile.experiment.charts import (
        MOST_CUT_OFF,
        MOST_TAU,
        NAMES,
        View,
        chart_of,
        panels_of,
    )
    from core.sandpile.experiment.design import BOARDS, USUAL_REPLICAS, Design, checked_design
    from core.sandpile.experiment.document import read_result
    from core.sandpile.experiment.estimates import quantities_of
    from core.sandpile.experiment.exports import ALL, charts_of, export
    from core.sandpile.experiment.result import Result
    from core.sandpile.experiment.tables import (
        exponent_lines,
        run_table,
        statistical_line,
        summary_lines,
    )
else:
    __getattr__ = lazy_names(__name__)
