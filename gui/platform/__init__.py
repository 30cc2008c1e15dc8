"""The desktop: its libraries, data folder, file dialogs and applications menu."""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from gui.platform.file_dialogs import ask_open_path, ask_save_path
else:
    __getattr__ = lazy_names(__name__)
