"""How work belongs to its document, in both halves, and how it is kept between runs.

Start at `subject`. `store` is the recent work on disk, and `tracker` decides what goes there.
"""
