"""The files that hold pieces."""
