"""The files that hold graphs and their sand. Start at `reading`, which lists the readers.

Each fills in a `listing`, which makes the graph. `sand` is the `vertex,grains` table, `graphml`
writes, and `packing` serves the document.
"""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from core.sandpile.formats.graphs.graphml import graphml_parts
    from core.sandpile.formats.graphs.sand import read_sand, vertex_grains_text
else:
    __getattr__ = lazy_names(__name__)
