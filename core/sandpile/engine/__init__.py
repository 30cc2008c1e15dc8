"""Exact settling of any pile on any board. docs/engine.md explains the method."""

from core.sandpile.engine.settling import (
    Settled,
    identity,
    recurrent_form,
    settle,
    settle_endless,
    single_source,
)
from core.sandpile.engine.sweeps import warm_up

__all__ = [
    "Settled",
    "identity",
    "recurrent_form",
    "settle",
    "settle_endless",
    "single_source",
    "warm_up",
]
