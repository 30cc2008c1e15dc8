"""What all of `core` stands on: errors, limits, progress, files and compiling."""
