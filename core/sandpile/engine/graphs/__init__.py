"""Guess and repair on any graph, over its sparse Laplacian. Start at `solving.py`."""
