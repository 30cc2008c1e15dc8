"""The Puzzle tab's dialogs. Each is loaded when it is first opened."""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from gui.puzzle.dialogs.export_dialog import PuzzleExportDialog
    from gui.puzzle.dialogs.new_dialog import NewPuzzleDialog
    from gui.puzzle.dialogs.options_dialog import OptionsDialog
    from gui.puzzle.dialogs.reading_fields import ReadingFields
    from gui.puzzle.dialogs.worksheet_dialog import WorksheetDialog
else:
    __getattr__ = lazy_names(__name__)
