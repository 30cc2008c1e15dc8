"""The pile on screen: where cells lie, how they look, and how they are painted.

Start at `grid.py`, the widget. It shows a `scene` through a `surface`: `grid_surface.py` for a
grid, and those in `graphs/` for the rest.
"""
