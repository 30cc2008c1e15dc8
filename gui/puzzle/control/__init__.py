"""What the tab holds, and a controller for each thing that is done with it. Start at `session`."""
