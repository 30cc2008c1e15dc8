"""Saving a result in the format that a file's extension names."""

import base64
import html
import reprlib
from pathlib import Path

from core.base.errors import SandsawError
from core.base.files import FilePath, atomic_write
from core.sandpile.charts.chart import Chart
from core.sandpile.charts.figure import FIGURE_KINDS, figure_png, write_figure
from core.sandpile.experiment.charts import PANELS, View, chart_of, panels_of
from core.sandpile.experiment.design import Design
from core.sandpile.experiment.document import result_text
from core.sandpile.experiment.estimates import quantities_of
from core.sandpile.experiment.result import Result
from core.sandpile.experiment.tables import bins_csv, run_table, summary_lines

ALL = "all"
WHOLE = (".json", ".sandpile", "")
"""The extensions under which the whole result is written."""


def check_export(design: Design, path: FilePath, panel: str, view: View) -> None:
    """Ask before the work."""
    if (kind := Path(path).suffix.lower()) not in (*WHOLE, ".csv", *FIGURE_KINDS):
        raise SandsawError(
            f"An experiment is saved as .json, its bins as .csv and its figure as .pdf, .svg or "
            f".png, not as {kind}."
        )
    panels = (*panels_of(design.rule), ALL)
    choices = ("panel", panel, panels), ("quantity", view.quantity, quantities_of(design))
    for what, name, known in choices:
        if name not in known:
            raise SandsawError(
                f"There is no {what} {reprlib.repr(name)} here. Choose from {', '.join(known)}."
            )


def export(result: Result, path: FilePath, panel: str, view: View) -> None:
    check_export(result.design, path, panel, view)
    if (kind := Path(path).suffix.lower()) not in FIGURE_KINDS:
        with atomic_write(path) as stream:
            stream.write(
                (bins_csv(result) if kind == ".csv" else result_text(result) + "\n").encode()
            )
        return
    cut_off, tau = view.exponents_for(result)
    recipe = [
        f"{result.command} --quantity {view.quantity} --panel {panel} -o figure{kind}",
        f"Measured by Sandsaw {result.sandsaw}.",
        f"The collapse uses {view.cut_off_symbol} = {cut_off:.3f} and tau = {tau:.3f}.",
        *summary_lines(result, view.quantity),
    ]
    write_figure(charts_of(result, panel, view), path, result.design.title, "\n".join(recipe))


def charts_of(result: Result, panel: str, view: View) -> list[Chart]:
    return [chart_of(result, each, view) for each in (PANELS if panel == ALL else [panel])]


def notebook_html(result: Result) -> str:
    """Its figure, its table and its exponents."""
    head, *rows = ([html.escape(cell) for cell in row] for row in run_table(result))
    table = [f"<tr><th>{'</th><th>'.join(head)}</th></tr>"]
    table += [f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows]
    png = base64.b64encode(figure_png(charts_of(result, ALL, View()), 1400 + 1400j)).decode()
    lines = "<br>".join(map(html.escape, summary_lines(result, "topplings")))
    title = html.escape(result.design.title)
    figure = f'<img width="700" alt="{title}" src="data:image/png;base64,{png}">'
    return f"<p><b>{title}</b></p>{figure}<table>{''.join(table)}</table><p>{lines}</p>"
