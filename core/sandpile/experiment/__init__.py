"""A model at several sizes, with errors. Start at `running.py`.

A `design` is run as replicas. `estimates` turns their sums into a `result`, which `charts` and
`tables` show, and `document` and `exports` save.
"""
