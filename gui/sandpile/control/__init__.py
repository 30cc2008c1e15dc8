"""A controller for each feature of the tab. They share a `Context`; start at `stage`."""
