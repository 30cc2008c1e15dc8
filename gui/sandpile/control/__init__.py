"""A controller for each feature of the tab. Start at `stage`, on which they act."""
