"""Every fast toppler. Start at `paths.py`, which lists them; docs/engine.md has the methods.

Import `settling` and `endless` late: they bring the subfolders, which the window's start can spare.
"""
