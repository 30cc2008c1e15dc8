"""Why a set of pieces does not make one puzzle. Start with `verdict`; see docs/diagnosis.md.

`classic` lays out what fits (`fragments`, `fitting`, `framing`), and `seams`, `holes` and `extras`
read the findings off that board. Where IDs repeat too much for that, `counts` finds them.
"""
