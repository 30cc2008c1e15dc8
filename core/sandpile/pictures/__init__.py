"""Piles drawn. Start at `pixels.py`; `palettes` has the colours, and `masks` shapes boards.

For a graph, `figure` is the geometry that the window shares. `sheet` adds what a picture needs,
and `raster` and `graph_svg` draw that.

A PNG also carries its pile and reads back, so it is in `formats`.
"""
