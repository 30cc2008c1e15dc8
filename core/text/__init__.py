"""What the readers of piles and of pieces share. Start at `reading`, the way in for all text.

`decoding` and `workbooks` turn bytes into text; `wrapping` and `preambles` know what stands around
data. Readers take the text apart with `lines`, `tables`, `numbers` and `literals`, and keep their
judgements in `notes`.
"""
