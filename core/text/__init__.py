"""From bytes to a table or a literal, for the readers of both halves. Start at `source`.

`decoding` turns bytes into text, and so does `workbooks`, with `sheets` and `number_formats` for
cells as they are shown. Text becomes `tables`, less its `wrapping`, or `literals`. Readers keep
their judgements in `notes`.
"""
