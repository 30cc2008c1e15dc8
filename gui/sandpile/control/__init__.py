"""A controller for each feature of the tab. Start at `stage`, on which they act."""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from gui.sandpile.control.edit_graph.mode import GraphMode
else:
    __getattr__ = lazy_names(__name__)
