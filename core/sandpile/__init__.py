"""Sandpiles. Start at `model/toppling.py` for the rule, then `board.py`, `pile.py`, `cascade.py`.

Pickles name the modules of this folder, so they stay where they are.
"""
