"""The Puzzle tab."""
