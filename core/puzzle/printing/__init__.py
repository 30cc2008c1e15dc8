"""Puzzles on paper: drawings in millimetres, the pages that hold them, and SVG."""
