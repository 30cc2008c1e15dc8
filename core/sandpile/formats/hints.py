"""The words by which messages name an option. The window shows a control in their place."""

GRAPH_HINT = ' with --format graph (format="graph" in Python)'
SINK_HINT = " with --sink VERTEX (sinks= in Python)"
DIRECTION_HINT = " with --directed or --undirected (directed= in Python)"
BOARD_HINT = ", or give it with --board (board= in Python)"
