"""Sandpiles. Start at `model/toppling.py` for the rule, then `pile.py` and `cascade.py`.

`engine` topples quickly, `algebra` has the group, `rain` the statistics, `pictures` and `formats`
the files, and `workspace` the pile in the app.
"""
