"""Saving a result in the format that a file's extension names."""

import reprlib
from pathlib import Path

from core.base.errors import SandsawError
from core.base.files import FilePath, atomic_write
from core.sandpile.charts.figure import FIGURE_KINDS, write_figure
from core.sandpile.experiment.charts import PANELS, View, chart_of, panels_of
from core.sandpile.experiment.design import Design
from core.sandpile.experiment.document import result_text
from core.sandpile.experiment.estimates import quantities_of
from core.sandpile.experiment.result import Result
from core.sandpile.experiment.tables import bins_csv, summary_lines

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
    charts = [chart_of(result, each, view) for each in (PANELS if panel == ALL else [panel])]
    write_figure(charts, path, result.design.title, "\n".join(recipe))
