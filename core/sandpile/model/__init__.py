"""Cells, links, thresholds and sinks as data, and the rule over them. Start at `toppling.py`."""
