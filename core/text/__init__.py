"""What the readers of piles and of pieces share. Start at `reading`, the way in for all text.

`decoding` turns bytes into text, and `wrapping` knows what stands around data. Readers take the
text apart with `lines`, `tables`, `numbers` and `literals`, and keep their judgements in `notes`.
"""
