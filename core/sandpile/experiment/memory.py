"""Whether this machine has room for an experiment, asked before any of it is built."""

import os
import sys

from core.base.errors import SandsawError

_PROGRAM_BYTES = 800_000_000  # of addresses, with the compiler loaded
_SPARE_COPIES = 2  # a replica is copied while it is worked on


def bytes_needed(cells: int, links: int, replicas: int, *, is_grid: bool) -> int:
    """For one size. The cost of building its board is a fit to measured peaks."""
    board = 60 * links if is_grid else 600 * cells + 200 * links
    return board + (replicas + _SPARE_COPIES) * (41 * cells + 4 * links)


def check_memory(needed: int) -> None:
    if sys.platform != "win32":
        import resource

        room = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
        if (cap := resource.getrlimit(resource.RLIMIT_AS)[0]) != resource.RLIM_INFINITY:
            room = min(room, max(cap - _PROGRAM_BYTES, 0))
        if needed > room:
            raise SandsawError(
                f"These sizes need about {needed / 1e9:.1f} GB of memory, and there is room for "
                f"{room / 1e9:.1f} GB. Choose smaller ones."
            )
