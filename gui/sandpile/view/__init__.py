"""The pile on screen: where cells lie, how they look, and how they are painted."""
