"""Sand as values. Start at `sand.py`; `pile.py` has its stable case, and `cascade.py` its steps."""
