"""Putting a set together. Start with `solving`, which chooses the walk, search or diagnosis."""
