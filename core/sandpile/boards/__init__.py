"""Named graphs and tilings, and where a graph's vertices are drawn, all as plain data.

Start at `data.py` for that data, and at `named.py` for the list of boards, which `families` and
`tilings` build. `layout` places the vertices of any other graph.
"""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from core.sandpile.boards.data import (
        Drawing,
        GraphData,
        Plane,
        TileShapes,
        Vertex,
        as_plane,
        as_points,
        name_text,
    )
    from core.sandpile.boards.layout import laid_out
    from core.sandpile.boards.named import FAMILIES, NAMED_BOARDS, TILINGS
    from core.sandpile.boards.names import VertexFinder, spellings
else:
    __getattr__ = lazy_names(__name__)
