"""Exact settling of any pile on any board. docs/engine.md explains the method.

The names load on first use, which keeps the engine out of the window's start-up.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from core.sandpile.engine.settling import (
        identity,
        recurrent_form,
        settle,
        settle_endless,
        single_source,
    )

__all__ = ["identity", "recurrent_form", "settle", "settle_endless", "single_source"]

if not TYPE_CHECKING:  # or type checkers would accept any name

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.settling"), name)
