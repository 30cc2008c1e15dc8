"""The files that hold graphs and their sand. Start at `reading`, which lists the readers.

Each gives a `Listing`, which `listing` turns into sand on a graph. `sand` is the `vertex,grains`
table, `graphml` writes, and `packing` serves the document.
"""
