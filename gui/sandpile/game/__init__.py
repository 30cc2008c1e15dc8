"""The dollar game. `mode` starts and ends it, `player` plays it, and `bar` has its buttons."""
