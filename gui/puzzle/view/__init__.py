"""The puzzle on screen: where the pieces lie, how they look, and how they are painted."""
