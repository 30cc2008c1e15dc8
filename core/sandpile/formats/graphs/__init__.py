"""The files that hold graphs and their sand. Start at `reading`, which lists the readers.

Each fills in a `listing`, which makes the graph. `sand` is the `vertex,grains` table, `graphml`
writes, and `packing` serves the document.
"""
