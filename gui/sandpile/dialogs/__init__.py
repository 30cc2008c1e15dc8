"""New, Add Two Piles, and the options of an exported picture."""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from gui.sandpile.dialogs.add_dialog import AddDialog
    from gui.sandpile.dialogs.export_dialog import PileExportDialog
    from gui.sandpile.dialogs.gallery_dialog import GalleryDialog
    from gui.sandpile.dialogs.graph_options import GraphOptionsDialog
    from gui.sandpile.dialogs.new_dialog import NewDialog
    from gui.sandpile.dialogs.palette_dialog import PaletteDialog
    from gui.sandpile.dialogs.place import DropDialog
else:
    __getattr__ = lazy_names(__name__)
