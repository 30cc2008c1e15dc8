"""Named graphs and tilings, and where a graph's vertices are drawn, all as plain data.

Start at `data.py` for that data, and at `named.py` for the list of boards.
"""
