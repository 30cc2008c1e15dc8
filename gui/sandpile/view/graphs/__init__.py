"""Graphs on screen, loaded only when there is one. Start at `base.py`.

`dots.py` draws vertices and edges, and `tiles.py` polygons.
"""
