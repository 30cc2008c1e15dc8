"""How a package offers its names without loading its modules until they are needed."""

import ast
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path


def lazy_names(package: str) -> Callable[[str], object]:
    """Make the `__getattr__` of a package that lists its names under `if TYPE_CHECKING:`.

    Those imports are the only list. Type checkers and import-linter follow them as they stand, and
    this carries one out when its name is first asked for.
    """

    def load(name: str) -> object:
        if (module := _modules_by_name(package).get(name)) is None:
            raise AttributeError(f"{package} offers no name {name!r}")
        value = vars(sys.modules[package])[name] = getattr(import_module(module), name)
        return value

    return load


@cache
def _modules_by_name(package: str) -> dict[str, str]:
    source = ast.parse(Path(str(sys.modules[package].__file__)).read_bytes())
    return {
        alias.name: line.module
        for block in source.body
        if isinstance(block, ast.If)
        for line in block.body
        if isinstance(line, ast.ImportFrom) and line.module
        for alias in line.names
    }
