"""The files that hold graphs and their sand. Start at `reading`.

It hands text to `edge_lists`, `dictionaries` or `exchange`. Each gives a `Listing`, which `listing`
turns into sand on a graph. `sand` is the `vertex,grains` table, and `packing` serves the document.
"""
