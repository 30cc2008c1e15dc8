"""Places for the vertices of a graph that came without any."""

import numpy as np

from core.sandpile.boards.data import Drawing, GraphData


def laid_out(data: GraphData) -> Drawing:
    import networkx as nx

    graph = nx.empty_graph(len(data.names))
    graph.add_edges_from(data.edges[:, :2].tolist())
    places = (nx.kamada_kawai_layout if len(graph) < 200 else nx.circular_layout)(graph)
    return Drawing(np.array(list(places.values())))
