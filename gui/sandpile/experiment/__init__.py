"""An experiment in the window: its `dialog`, its `running`, and the `page` that shows it."""
