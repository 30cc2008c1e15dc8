"""Pickles of version 1.0 name this module. Code imports `core.base.errors`."""

from core.base.errors import SandsawError as SandsawError
