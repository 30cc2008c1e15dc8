"""Damaged files for the pile readers: python -m tests.fuzz.piles"""

import io
import json
import tempfile
import zlib
from pathlib import Path
from zipfile import ZipFile

import networkx as nx

from core.sandpile.formats.options import PILE_FORMATS
from core.sandpile.formats.reading import parse_work
from core.sandpile.formats.writing import pile_extensions, write_pile
from core.sandpile.model.board import Board
from core.sandpile.model.graph import Graph
from core.sandpile.piles.pile import Sandpile
from tests import DATA
from tests.fuzz.harness import fuzz, mutated
from tests.workbooks import ods, xlsx, zipped

GRAPH = Graph([(1, "a", 2), ("a", (0, 1)), ((0, 1), "s"), (1, 1)], sinks=["s"])


def seeds() -> list[bytes]:
    """The test files, and piles on awkward boards in every format that Sandsaw writes."""
    paths = sorted(
        path for kind in ("piles", "printed", "graphs") for path in DATA.glob(f"{kind}/*")
    )
    paths += sorted(path for path in DATA.glob("public/*") if path.stat().st_size < 4000)
    paths += [DATA / "saved/experiment-1.json", DATA / "saved/oslo-3.sandpile"]
    grid = Board(5, 4, neighbours=6, outline="disc", sinks=[(2, 2)])
    with tempfile.TemporaryDirectory() as folder:
        for number, board in enumerate([grid, GRAPH, Graph.named("triangles:1")]):
            for extension in pile_extensions(board):
                paths.append(Path(folder, f"{number}{extension}"))
                write_pile(Sandpile.random(board=board, seed=1), paths[-1], scale=2)
        return [path.read_bytes() for path in paths] + graph_seeds()


def graph_seeds() -> list[bytes]:
    graph = nx.wheel_graph(4)
    nx.set_edge_attributes(graph, 2, "weight")
    nx.set_node_attributes(
        graph, {n: {"pos": [n, 0.5], "grains": 3, "sink": n == 0} for n in graph}
    )
    texts = [
        *map("\n".join, (nx.generate_gml(graph), nx.generate_edgelist(nx.grid_2d_graph(2, 2)))),
        *map(str, (graph.adj, nx.to_dict_of_lists(graph), graph.edges(data=True))),
        json.dumps(nx.node_link_data(graph, edges="links")),
        "Source,Target,Type,Weight\na,b,Directed,2\nb,s,Directed,1",
        "3 2\na -> b\nb -> s",
        "g = {0: {}, 1: {0: 1, 2: [None]}, 2: {1, 0}}\nS = Sandpile(g, 0)",
    ]
    return [*map(str.encode, texts), nx.to_graph6_bytes(graph), nx.to_sparse6_bytes(graph)]


def damaged_within(chance):
    """A workbook or a document whose checksums still hold."""
    if chance.random() < 0.5:
        *heading, stream = (DATA / "saved/pile-2.sandpile").read_bytes().split(b"\n", 2)
        content = bytearray(zlib.decompress(stream))
        content[chance.randrange(len(content))] = chance.randrange(256)
        return b"\n".join([*heading, zlib.compress(content)])
    book = chance.choice([xlsx, ods])({"Sheet": [("a", "b"), (1, 2.0), (3, "x")]})
    with ZipFile(io.BytesIO(book)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    name = chance.choice(list(members))
    return zipped(members | {name: mutated([members[name]], chance)})


def cases(chance):
    corpus, formats = seeds(), [*PILE_FORMATS, *["graph"] * 5, *[None] * 30]
    choices = [{"board": GRAPH}, {"directed": True}, {"sinks": [0]}, *[{}] * 12]
    while True:
        data = damaged_within(chance) if chance.random() < 0.1 else mutated(corpus, chance)
        yield data, {"format": chance.choice(formats), **chance.choice(choices)}


if __name__ == "__main__":
    fuzz(parse_work, cases)
