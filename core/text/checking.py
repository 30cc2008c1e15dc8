"""The entries of Sandsaw's own documents, which msgspec checks against their structs."""

import re
from typing import TypeVar

from msgspec import ValidationError, convert

from core.base.errors import SandsawError

_Entry = TypeVar("_Entry")


def checked(value: object, kind: type[_Entry], entry: str) -> _Entry:
    try:
        return convert(value, kind)
    except ValidationError as error:
        inner = re.search(r"(?:\$\.|field `)(\w+)", str(error))
        raise wrong_entry(inner[1] if inner else entry) from None


def wrong_entry(entry: str) -> SandsawError:
    return SandsawError(f"Its entry “{entry}” is missing or wrong.")


def check_version(what: str, version: object, newest: int) -> None:
    """Before all else, since a later version may have changed anything."""
    if isinstance(version, int | float) and version > newest:
        raise SandsawError(
            f"This {what} was saved by a newer Sandsaw, in version {version} of the format; this "
            f"one reads up to version {newest}. Update Sandsaw to open it."
        )
