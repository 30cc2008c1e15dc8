"""Saving what rain has found, and what is needed to repeat it. Each writes the one file."""

from collections.abc import Sequence
from pathlib import Path

from core.base.files import atomic_write
from core.base.progress import Progress
from core.base.version import VERSION
from core.base.words import counted
from core.sandpile.boards.names import spellings
from core.sandpile.charts.chart import Chart
from core.sandpile.charts.figure import write_figure
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.rain.csv_rows import avalanche_csv_parts
from core.sandpile.rain.recording import Rain, Record
from core.sandpile.rain.statistics import FIT_METHOD


def write_rain_figure(record: Record, charts: Sequence[Chart], path: Path, _: Progress) -> None:
    write_figure(charts, path, "Avalanche statistics", f"{_recipe(record)}\nτ: {FIT_METHOD}")


def write_rain_rows(rain: Rain, path: Path, progress: Progress) -> None:
    rows, board = rain.recorded_rows(progress=progress), rain.record.start.board
    with atomic_write(path) as stream:
        stream.writelines(avalanche_csv_parts(rows, board, rain.pile.rule))


def write_rain_recipe(record: Record, path: Path, _: Progress) -> None:
    with atomic_write(path) as stream:
        stream.write(f"{_recipe(record)}\n".encode())


def _recipe(record: Record) -> str:
    board, found, at = record.start.board, record.statistics, record.at
    where = f"random cells, with seed {record.seed}" if at is None else _name(board, at)
    lines = [
        f"Sandsaw {VERSION}. {record.start.rule.title}, on a {board.description}.",
        f"The starting pile has {counted(record.start.grains, 'grain')}, and is exported apart.",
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
