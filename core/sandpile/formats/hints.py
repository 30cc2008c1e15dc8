"""Words to know a text by. Where a message names an option, the window shows a control."""

GRAPH_HINT = ' with --format graph (format="graph" in Python)'
SINK_HINT = " with --sink VERTEX (sinks= in Python)"
DIRECTION_HINT = " with --directed or --undirected (directed= in Python)"
BOARD_HINT = ", or give it with --board (board= in Python)"

RESULT_MARK = r'"format"\s*:\s*"sandsaw-experiment"'
"""The pattern by which an experiment's result is known."""
