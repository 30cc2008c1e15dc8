"""A model at several sizes, with errors. Start at `running.py`.

A `design` is run as replicas. `estimates` turns their sums into a `result`, whose `exponents` allow
for their `drift` with size. `charts` and `tables` show it, and `document` and `exports` save it.
"""
