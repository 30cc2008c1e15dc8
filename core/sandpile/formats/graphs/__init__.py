"""The files that hold graphs and their sand. Start at `reading`.

It hands text to `edge_lists`, `dictionaries` (and so `node_link` or `tilings`), `markup` or
`graph6`. Each gives a `Listing`, which `listing` turns into sand on a graph. `sand` is the
`vertex,grains` table, `graphml` writes, and `packing` serves the document.
"""
