"""The pile in the app, free of Qt. Start at `session.py`, which carries out `actions`.

It keeps its steps in `undo`, shows cascades through `animation` and `timeline`, and reports by
`signals`. `recipes` and `gallery` start a pile, `showers` rains on it, and `edits` redraw
its graph.
"""
