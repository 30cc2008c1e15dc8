"""Drawing a starting pile. `mode` is the switch, and loads the `pen` and its `bar` when needed."""
