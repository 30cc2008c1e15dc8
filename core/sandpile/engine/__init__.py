"""Every fast toppler. Start at `paths.py`, which lists them; docs/engine.md has the methods.

These names load on first use, which keeps the subfolders out of the window's start-up.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from core.sandpile.engine.endless import single_source as single_source
    from core.sandpile.engine.settling import recurrent_form as recurrent_form
    from core.sandpile.engine.settling import settle as settle
else:
    _MODULES = {"single_source": "endless", "recurrent_form": "settling", "settle": "settling"}

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
