"""Reading a pile from a file or from pasted text, for the tab and for its dialogs."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from core.base.errors import SandsawError
from core.base.files import read_file
from core.base.progress import Progress

if TYPE_CHECKING:
    from core.sandpile.formats.reading import PileReading

_TABLES = "*.txt *.csv *.tsv *.json *.md *.xlsx *.ods"
_GRAPHS = "*.graphml *.xml *.gml *.g6 *.s6 *.edges *.edgelist *.el"
OPEN_FILTERS = (f"Piles and graphs (*.sandpile {_TABLES} *.npy *.png {_GRAPHS})",)


def read_source(source: Path | str, progress: Progress, **options: Any) -> "PileReading":
    """Read a file or pasted text. `options` are those of `parse_pile`."""
    from core.sandpile.formats.reading import parse_pile

    data = read_file(source) if isinstance(source, Path) else source
    try:
        return parse_pile(data, progress=progress, **options)
    except SandsawError as error:
        name = source.name if isinstance(source, Path) else "the pasted text"
        raise SandsawError(f"Cannot read {name} as a pile. {error}") from error
