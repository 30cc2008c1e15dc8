"""Many steps of a cascade in one go, counted exactly. Start at `runs.py`."""
