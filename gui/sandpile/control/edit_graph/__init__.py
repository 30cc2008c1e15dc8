"""Drawing a graph by hand, loaded when first needed. Start at `editor.py`.

The edits themselves are in `core/sandpile/workspace/graph_edits.py`.
"""
