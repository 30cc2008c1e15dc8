"""What a tab is, with the menus, bars and dialogs that both tabs have. Start at `tab`."""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from gui.shell.closing import may_close
    from gui.shell.menus import Menus, Shelf, fill
    from gui.shell.recent import RecentItem, RecentWork
    from gui.shell.recent_list import RecentList
    from gui.shell.tab import Tab
else:
    __getattr__ = lazy_names(__name__)
