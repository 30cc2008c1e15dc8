"""The values that the rest of the puzzle half works on, and the rules of a finished board.

Start with `sides` and `joining` (what joins what), then `pieces`, `layout` (what lies where) and
`solution`.
"""
