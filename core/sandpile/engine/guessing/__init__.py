"""Guessing an odometer and repairing the guess. Start at `repair.py`, then `guess.py`."""
