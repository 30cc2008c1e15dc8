"""Seeded runs of single grains, their statistics, and what theory expects. Start at `drops.py`."""
