"""Reading a pile from a file or from pasted text, for the tab and for its dialogs."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from core.base.errors import SandsawError
from core.base.files import read_file
from core.base.progress import Progress
from core.sandpile import formats

if TYPE_CHECKING:
    from core.sandpile.experiment.result import Result
    from core.sandpile.formats.reading import Reading
    from core.sandpile.piles.sand import Sand

_TABLES = "*.txt *.csv *.tsv *.json *.md *.xlsx *.ods"
_GRAPHS = "*.graphml *.xml *.gml *.gexf *.dot *.gv *.net *.mtx *.col *.clq *.gr"
_GRAPHS += " *.g6 *.s6 *.edges *.edgelist *.el *.adjlist *.lst *.mat"
OPEN_FILTERS = (f"Piles, graphs and experiments (*.sandpile {_TABLES} *.npy *.png {_GRAPHS})",)


def read_work(source: Path | str, progress: Progress, **options: Any) -> "Reading":
    """Read a file or pasted text. `options` are those of `parse_work`."""
    data = read_file(source) if isinstance(source, Path) else source
    try:
        return formats.parse_work(data, progress=progress, **options)
    except SandsawError as error:
        name = source.name if isinstance(source, Path) else "the pasted text"
        raise SandsawError(f"Cannot read {name} as a pile. {error}") from error


def work_in(reading: "Reading") -> "Sand | Result":
    return reading.sand if isinstance(reading, formats.PileReading) else reading
