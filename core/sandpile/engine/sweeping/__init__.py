"""Toppling a whole grid in sweeps. Start at `sweeps.py`; `layout.py` explains the vector loop."""
