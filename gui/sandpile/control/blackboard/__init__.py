"""Working a cascade out as on a blackboard. Start at `controls.py`; `panel` lists its grids."""
