"""What all of `core` stands on: errors, limits, progress, files, undo history and compiling."""
