"""The dialogs of the whole app: Help, About, Recent Work, and the report of a fault."""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from gui.shell.dialogs.crash import show_report
    from gui.shell.dialogs.export import Exportable, ExportDialog, Output, Write
    from gui.shell.dialogs.help import AboutDialog, HelpDialog
    from gui.shell.dialogs.recent_work import RecentWorkDialog
else:
    __getattr__ = lazy_names(__name__)
