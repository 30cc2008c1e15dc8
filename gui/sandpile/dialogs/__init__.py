"""New, Add Two Piles, and the options of an exported picture."""
