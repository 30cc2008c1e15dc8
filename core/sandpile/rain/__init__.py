"""Seeded runs of single grains, their statistics, and what theory expects.

Start at `drops.py`. `stream.py` rains for scripts, and `recording.py` for the window.
"""
