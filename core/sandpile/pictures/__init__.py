"""Piles drawn. Start at `pixels.py`; `palettes` has the colours, `svg` and `gif` two exports.

A PNG also carries its pile and reads back, so it is in `formats`.
"""
