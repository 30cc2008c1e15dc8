"""Why pieces do not make one puzzle. Start with `verdict`; see docs/reference/diagnosis.md.

`classic` lays out what fits (`fragments`, `fitting`, `framing`), and `seams`, `holes` and `extras`
read the findings off that board. Where IDs repeat too much for that, `counts` finds them.
`rows` reads the same findings off a board that someone else laid out.
"""

from core.puzzle.diagnosis.rows import check_rows, too_ragged
from core.puzzle.diagnosis.verdict import explain
