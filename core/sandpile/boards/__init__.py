"""Named graphs and tilings, and where a graph's vertices are drawn, all as plain data.

Start at `data.py` for that data, and at `named.py` for the list of boards, which `families` and
`tilings` build. `layout` places the vertices of any other graph.
"""
