"""The boards that a name and a size stand for."""

from core.base.errors import SandsawError
from core.sandpile.boards.data import GraphData


def named_data(name: str) -> GraphData:
    """`name` is such as "wheel:7"."""
    raise SandsawError(f'There is no board "{name}".')
