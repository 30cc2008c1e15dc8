"""An experiment in the window: its `dialog`, and the `page` that shows it."""
