"""Sandpiles and jigsaw puzzles: the public names of `core`, under the product's name.

>>> from sandsaw import Sandpile
>>> print(Sandpile.identity(3, 3))
212
101
212
"""

import sys
import warnings
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn


def _clash(name: str) -> str:
    """What to tell the user if importing `name` would give a module that is not Sandsaw's."""
    if (spec := find_spec(name)) is None:
        return ""
    found = Path(next(iter(spec.submodule_search_locations or ()), spec.origin or name))
    if found.parent.resolve() == Path(__file__).parent.resolve():
        return ""
    return (
        f"{found} hides Sandsaw's own module {name!r}, since Python finds it first. "
        "Rename it, or keep its folder out of Python's search path."
    )


def _command() -> NoReturn:
    """The installed command. It starts here so that it never runs somebody else's main.py."""
    if _clash("main") or _clash("gui"):
        sys.path.insert(0, str(Path(__file__).parent))
    from main import _run_and_exit

    _run_and_exit()


if _problem := _clash("core"):
    raise ImportError(_problem)
if _problem := _clash("resources"):  # a program that draws nothing still works
    warnings.warn(f"{_problem} Until then Sandsaw cannot draw pictures.", stacklevel=2)

if TYPE_CHECKING:
    from core import *  # noqa: F403
else:  # names load on first use
    from core import __all__, __dir__, __getattr__  # noqa: F401
