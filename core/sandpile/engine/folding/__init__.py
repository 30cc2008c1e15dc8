"""A grid folded along its mirrors, and passes over arrays on it. Start at `domain.py`."""
