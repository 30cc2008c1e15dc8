"""The side panel: the sandpile group, and rain with its statistics."""
