"""Sandpiles. Start at `model/toppling.py` for the rule, then `pile.py` and `cascade.py`.

`engine` topples quickly, `algebra` has the group, `rain` the statistics, `pictures` and `formats`
the files, and `workspace` the pile in the app. Pickles name the modules of this folder, so they
stay where they are; `board.py` and `stepping.py` serve only old ones.
"""
