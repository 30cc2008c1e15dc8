"""The Sandpile tab. Start at `tab`, which joins the controllers, the lab and the view."""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from gui.sandpile.tab import SandpileTab
else:
    __getattr__ = lazy_names(__name__)
