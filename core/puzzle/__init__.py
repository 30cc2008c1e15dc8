"""Puzzles: pieces, assembly, diagnosis, search, cutting and file formats."""
