"""Sandpiles. Start at `model/toppling.py` for the rule, then `board.py`, `pile.py`, `cascade.py`.

Saved pickles name `board` and `pile`, so those two modules stay where they are.
"""
