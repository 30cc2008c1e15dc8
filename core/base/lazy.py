"""Lets a package offer names whose modules load only when a name is first used."""

import re
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path

_IMPORT = re.compile(r"^    from ([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)


def lazy_names(package: str) -> Callable[[str], object]:
    """A `__getattr__` for the names that the package imports under `if TYPE_CHECKING:`.

    So one list serves Python, the type checker and the import linter.
    """

    @cache
    def homes() -> dict[str, str]:
        source = Path(sys.modules[package].__file__ or "").read_text("utf-8")
        lines = _IMPORT.findall(source)
        return {name: home for home, names in lines for name in re.findall(r"as (\w+)", names)}

    def find(name: str) -> object:
        if name not in homes():
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(homes()[name]), name)

    return find
