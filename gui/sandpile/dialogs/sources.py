"""Reading a pile from a file or from pasted text, for the tab and for its dialogs."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from core.base.errors import SandsawError
from core.base.files import read_file
from core.base.progress import Progress

if TYPE_CHECKING:
    from core.sandpile.experiment.result import Result
    from core.sandpile.formats.reading import PileReading, Reading
    from core.sandpile.heap import Heap
    from core.sandpile.random_pile import RandomPile

_Read = TypeVar("_Read")

_TABLES = "*.txt *.csv *.tsv *.json *.md *.xlsx *.ods"
_GRAPHS = "*.graphml *.xml *.gml *.g6 *.s6 *.edges *.edgelist *.el"
OPEN_FILTERS = (f"Piles, graphs and experiments (*.sandpile {_TABLES} *.npy *.png {_GRAPHS})",)


def read_source(source: Path | str, progress: Progress, **options: Any) -> "PileReading":
    """Read a file or pasted text. `options` are those of `parse_pile`."""
    from core.sandpile.formats.reading import parse_pile

    return _read(parse_pile, source, progress, options)


def read_work(source: Path | str, progress: Progress, **options: Any) -> "Reading":
    """The same, for anything that the tab can show."""
    from core.sandpile.formats.reading import parse_work

    return _read(parse_work, source, progress, options)


def _read(
    parse: Callable[..., _Read], source: Path | str, progress: Progress, options: dict[str, Any]
) -> _Read:
    data = read_file(source) if isinstance(source, Path) else source
    try:
        return parse(data, progress=progress, **options)
    except SandsawError as error:
        name = source.name if isinstance(source, Path) else "the pasted text"
        raise SandsawError(f"Cannot read {name} as a pile. {error}") from error


def work_in(reading: "Reading") -> "Heap | RandomPile | Result":
    from core.sandpile.formats.reading import PileReading

    return reading.heap if isinstance(reading, PileReading) else reading
