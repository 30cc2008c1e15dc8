"""A workbook's cells as a spreadsheet shows them: formatted, raised, merged or hidden."""

import io
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers.expat import ParserCreate

from core.base.progress import Progress, tracked
from core.base.words import listed
from core.text.lines import too_many
from core.text.notes import Notes
from core.text.number_formats import formatted, general, scripted
from core.text.workbooks import WorkbookSheet, as_text, check_parts, opened, sheets

MAX_SHOWN_CELLS = 2**20

_MERGED = re.compile(rb"""<(?:\w+:)?(?:mergeCell|hyperlink) [^<>]*?ref=["']([A-Z\d:]+)""")


@dataclass
class _Grid:
    """Rows and columns count from 1. `doubtful` cells are not shown as the sheet has them."""

    name: str
    cells: dict[tuple[int, int], str] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    doubtful: dict[tuple[int, int], None] = field(default_factory=dict)

    def run(self, text: str, mark: str, place: tuple[int, int]) -> str:
        if "(" in (shown := scripted(text, mark) if mark else text) and mark:
            self.doubtful[place] = None
        return shown

    def sheet(self, progress: Progress) -> WorkbookSheet:
        from openpyxl.utils import get_column_letter as letter

        notes, (ys, xs) = Notes(), map(set, zip(*self.cells, strict=True))
        if max(ys) * max(xs) > MAX_SHOWN_CELLS:
            raise too_many("cells between A1 and the last filled one", MAX_SHOWN_CELLS)
        hidden = [f"row {y}" for y in sorted(self.hidden_rows & ys)]
        if hidden := hidden + [f"column {letter(x)}" for x in sorted(self.hidden_columns & xs)]:
            notes.add(f"Left out what the sheet hides: {listed(hidden)}.")
        shown = {}
        for (y, x), text in self.cells.items():
            if y not in self.hidden_rows and x not in self.hidden_columns:
                shown[y, x] = " ".join(text.split())
        if names := [f"{letter(x)}{y}" for y, x in self.doubtful if (y, x) in shown]:
            notes.add(f"Could not follow the format of {listed(names)}; check those cards.")
        rows = ([shown.get((y + 1, x + 1), "") for x in range(max(xs))] for y in range(max(ys)))
        return WorkbookSheet(self.name, as_text(rows, progress), notes.notices)


def shown_sheets(data: bytes, notes: Notes, progress: Progress) -> list[WorkbookSheet]:
    with opened(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
        check_parts(archive, MAX_SHOWN_CELLS, notes, progress)
        if "content.xml" in archive.namelist():
            grids = _ods_grids(archive.read("content.xml"), progress)
        elif "[Content_Types].xml" not in archive.namelist():  # so it has no formats either
            return sheets(data, notes, progress)
        else:
            parts = (archive.read(name) for name in archive.namelist() if name.endswith(".xml"))
            ranges = [ref for xml in parts for ref in _MERGED.findall(xml)]
            grids = _xlsx_grids(data, ranges, progress)
        return [grid.sheet(progress) for grid in grids if grid.cells]


def _xlsx_grids(data: bytes, ranges: list[bytes], progress: Progress) -> Iterator[_Grid]:
    from openpyxl import load_workbook
    from openpyxl.worksheet.cell_range import CellRange

    # openpyxl makes an object for each cell of a merged or linked range.
    sizes = (CellRange(ref.decode()).size for ref in ranges)
    if sum(size["rows"] * size["columns"] for size in sizes) > MAX_SHOWN_CELLS:
        raise too_many("merged cells", MAX_SHOWN_CELLS)
    book: Any = load_workbook(io.BytesIO(data), data_only=True, rich_text=True, keep_links=False)
    for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
        grid = _Grid(sheet.title)
        grid.hidden_rows = {y for y, row in sheet.row_dimensions.items() if row.hidden}
        for column in (column for column in sheet.column_dimensions.values() if column.hidden):
            grid.hidden_columns.update(range(column.min, min(column.max, 2**14) + 1))
        # Rows would also make every empty cell up to the farthest that has a style.
        for place, cell in tracked(sheet._cells.items(), progress, 1):
            if cell.value is not None and cell.data_type != "e":
                grid.cells[place] = _xlsx_text(cell, place, grid)
        for merged in sheet.merged_cells.ranges:
            if text := grid.cells.get((merged.min_row, merged.min_col)):
                grid.cells |= dict.fromkeys(merged.left, text)
        yield grid


def _xlsx_text(cell: Any, place: tuple[int, int], grid: _Grid) -> str:
    def mark(font: Any) -> str:
        return {"superscript": "^", "subscript": "_"}.get(font and font.vertAlign, "")

    if isinstance(runs := cell.value, list):
        parts = (grid.run(str(run), mark(getattr(run, "font", None)), place) for run in runs)
        return "".join(parts)
    if (text := formatted(cell.value, cell.number_format)) is None:
        grid.doubtful[place], text = None, general(cell.value)
    return grid.run(text, mark(cell.font), place)


def _ods_grids(xml: bytes, progress: Progress) -> Iterator[_Grid]:
    """An .ods cell holds the text that it shows."""

    def start(tag: str, values: dict[str, str]) -> None:
        tree.start(tag.rpartition(":")[2], {k.rpartition(":")[2]: v for k, v in values.items()})

    tree, parser, styles = TreeBuilder(), ParserCreate(), dict[str, dict[str, str]]()
    parser.StartElementHandler, parser.EndElementHandler = start, tree.end
    parser.CharacterDataHandler = tree.data
    parser.Parse(xml, True)
    root = tree.close()
    for style in root.iter("style"):
        styles[style.get("name", "")] = {k: v for part in style for k, v in part.items()}

    def text_of(element: Element, place: tuple[int, int]) -> str:
        parts = (text_of(x, place) + (x.tail or "") for x in element if x.tag in tags)
        text = " " * (element.tag in tags[:4]) + (element.text or "") + "".join(parts)
        position = styles.get(element.get("style-name", ""), {}).get("text-position", "0")
        mark = "_" if position.startswith(("sub", "-")) else "" if position[:1] == "0" else "^"
        return grid.run(text, mark, place)

    tags = ("p", "s", "tab", "line-break", "span", "a")
    for table in root.iter("table"):
        if styles.get(table.get("style-name", ""), {}).get("display") == "false":
            continue
        grid = _Grid(table.get("name", ""))
        for column, xs in _repeated(table.iter("table-column"), "columns"):
            grid.hidden_columns.update(xs[: 2**14] if _is_hidden(column) else ())
        for row, ys in tracked(_repeated(table.iter("table-row"), "rows"), progress, 1):
            for cell, xs in _repeated(iter(row), "columns"):
                if cell.tag == "table-cell" and (text := text_of(cell, (ys[0], xs[0])).strip()):
                    down = range(ys[0], ys[-1] + int(cell.get("number-rows-spanned", 1)))
                    if len(grid.cells) + len(down) * len(xs) > MAX_SHOWN_CELLS:
                        raise too_many("cells", MAX_SHOWN_CELLS)
                    grid.cells |= dict.fromkeys(product(down, xs), text)
            grid.hidden_rows.update(ys[:MAX_SHOWN_CELLS] if _is_hidden(row) else ())
        yield grid


def _repeated(elements: Iterator[Element], what: str) -> Iterator[tuple[Element, range]]:
    start = 1
    for element in elements:
        yield element, range(start, start := start + int(element.get(f"number-{what}-repeated", 1)))


def _is_hidden(element: Element) -> bool:
    return element.get("visibility", "visible") != "visible"
