"""Saving what rain has found, with all that is needed to repeat it."""

import zlib
from collections.abc import Iterable
from pathlib import Path

from core.base.files import atomic_write
from core.base.progress import Progress
from core.base.version import VERSION
from core.base.words import counted
from core.sandpile.boards.names import spellings
from core.sandpile.charts.figure import write_figure
from core.sandpile.formats.document import document_parts
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.rain.charts import rain_charts
from core.sandpile.rain.csv_rows import avalanche_csv_parts
from core.sandpile.rain.recording import Rain, Record
from core.sandpile.rain.statistics import FIT_METHOD


def write_rain_figure(
    record: Record, path: Path, panel: int | None, progress: Progress
) -> tuple[str, ...]:
    """One of `rain_charts`, or all. The starting pile goes beside it."""
    start = b"".join(document_parts(record.start, progress))
    beside, charts = _beside(path, start, ".sandpile"), rain_charts(record)
    recipe = f"{_recipe(record, beside)}\nτ: {FIT_METHOD}"
    write_figure(charts if panel is None else [charts[panel]], path, "Avalanche statistics", recipe)
    _write(beside, [start])
    return (f"Its properties say how to repeat it, from the starting pile in {beside.name}.",)


def write_rain_rows(rain: Rain, path: Path, progress: Progress) -> tuple[str, ...]:
    """A table has no room for words, so they go beside it too."""
    record = rain.record
    _write(
        path,
        avalanche_csv_parts(
            rain.recorded_rows(progress=progress), record.start.board, rain.pile.rule
        ),
    )
    start = b"".join(document_parts(record.start, progress))
    beside = _beside(path, start, ".sandpile")
    recipe = f"{_recipe(record, beside)}\n".encode()
    _write(beside, [start])
    _write(words := _beside(path, recipe, ".txt"), [recipe])
    return (f"{words.name} says how to repeat it, from the starting pile in {beside.name}.",)


def _recipe(record: Record, start: Path) -> str:
    board, found, at = record.start.board, record.statistics, record.at
    where = f"random cells, with seed {record.seed}" if at is None else _name(board, at)
    lines = [
        f"Sandsaw {VERSION}. {record.start.rule.title}, on a {board.description}.",
        f"Starting pile: {start.name}",
        f"Rain: {counted(found.drops, 'drop')} on {where}. The first {found.left_out:,} are left "
        "out of the statistics.",
    ]
    lines += [
        f"After drop {drops:,}, {counted(grains, 'grain')} by hand on {_name(board, cell)}."
        for drops, cell, grains in record.extras
    ]
    return "\n".join(lines)


def _name(board: AnyBoard, cell: int) -> str:
    return f"{board.noun} {spellings([board.address(cell)])[0]}"


def _beside(path: Path, content: bytes, suffix: str) -> Path:
    """The name follows from the content, so that it replaces no other file's."""
    return path.with_name(f"{path.stem}-{zlib.crc32(content):08x}{suffix}")


def _write(path: Path, parts: Iterable[bytes]) -> None:
    with atomic_write(path) as stream:
        stream.writelines(parts)
