"""Charts as a figure for a journal. The caption is left to the author, so words go in metadata."""

import io
import re
import string
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from core.base.errors import SandsawError
from core.base.files import FilePath, atomic_write, escape_controls
from core.base.version import VERSION
from core.drawing import fitting, settings_lock
from core.sandpile.charts.chart import Chart, Series

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FIGURE_KINDS = {".pdf": "PDF figure", ".svg": "SVG figure", ".png": "PNG figure"}

_PANEL_INCHES = 3.4, 2.7  # one column of a journal
_MARKERS = "os^Dv<p>"
_STYLE: Any = {
    "font.size": 8,
    "legend.fontsize": 7,
    "axes.linewidth": 0.6,
    "xtick.direction": "in",
    "ytick.direction": "in",
    "xtick.top": True,
    "ytick.right": True,
    "pdf.fonttype": 42,  # journals refuse Type 3
    "svg.fonttype": "none",
    "svg.hashsalt": "sandsaw",
    "savefig.dpi": 600,
}


def write_figure(charts: Sequence[Chart], path: FilePath, title: str, recipe: str) -> None:
    """`recipe` says how to make the data again."""
    from matplotlib import style

    kind, software = Path(path).suffix.lower(), f"Sandsaw {VERSION}"
    if kind not in FIGURE_KINDS:
        raise SandsawError(f"A figure is saved as .pdf, .svg or .png, not as {kind or 'this'}.")
    recipe = escape_controls(recipe, keep="\n")
    metadata: Any = {
        ".pdf": {"Subject": recipe, "Creator": software, "CreationDate": None},
        ".svg": {"Description": recipe, "Creator": software, "Date": None},
        ".png": {"Description": recipe, "Software": software},
    }[kind]
    with settings_lock, style.context(["default", _STYLE]), atomic_write(path) as stream:
        figure_of(charts).savefig(stream, format=kind[1:], metadata={"Title": title, **metadata})


def figure_png(charts: Sequence[Chart], room: complex) -> bytes:
    """As large as fits in so many pixels."""
    from matplotlib import style

    with settings_lock, style.context(["default", _STYLE]):
        figure = figure_of(charts)
        figure.savefig(
            file := io.BytesIO(),
            format="png",
            dpi=fitting(complex(*figure.get_size_inches()), room),
        )
    return file.getvalue()


def figure_of(charts: Sequence[Chart]) -> "Figure":
    from matplotlib.figure import Figure

    columns = min(len(charts), 2)
    rows = -(-len(charts) // columns)
    size = _PANEL_INCHES[0] * columns, _PANEL_INCHES[1] * rows
    figure = Figure(size, layout="constrained")
    for number, chart in enumerate(charts):
        axes = figure.add_subplot(rows, columns, number + 1)
        _draw(axes, chart)
        if len(charts) > 1:
            axes.set_title(f"({string.ascii_lowercase[number]})", loc="left", fontsize=8, pad=3)
    figure.draw_without_rendering()
    for axes in figure.axes:
        _clear_legend(axes)
    return figure


def _draw(axes: "Axes", chart: Chart) -> None:
    from matplotlib.ticker import LogLocator, MaxNLocator

    if chart.is_log:
        axes.loglog()
    handles = [(_plot(axes, series), series.label) for series in chart.series]
    for series in chart.series:
        if series.note:
            end, note = (series.xs[-1], series.ys[-1]), _with_mathematics(series.note)
            axes.annotate(note, end, (5, 0), textcoords="offset points", va="center")
            axes.set_xmargin(0.16)
    axes.set_xlabel(_with_mathematics(chart.x_label))
    axes.set_ylabel(_with_mathematics(chart.y_label))
    if chart.has_whole_xs and chart.is_log:
        xs = sorted({x for series in chart.series for x in series.xs})
        axes.set_xticks(xs, [f"{x:.0f}" for x in xs])
        axes.set_xticks([], minor=True)
    elif chart.has_whole_xs:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    elif chart.is_log:
        axes.xaxis.set_minor_locator(LogLocator(subs="auto", numticks=12))
    if labelled := [(handle, _with_mathematics(label)) for handle, label in handles if label]:
        axes.legend(
            *zip(*labelled, strict=True),
            loc="best",
            frameon=False,
            ncols=1 + len(labelled) // 8,
            handletextpad=0.3,
            labelspacing=0.3,
        )


def _plot(axes: "Axes", series: Series) -> Any:
    colour, xs, ys = series.colour("black"), series.xs, series.ys
    if series.style == "line":
        return axes.plot(xs, ys, "--" if series.number is None else "-", color=colour, lw=0.8)[0]
    if series.style == "bars":
        return axes.bar(xs, ys, 0.7 * (xs[1] - xs[0] if len(xs) > 1 else 1), color=colour)
    marker = "x" if series.number is None else _MARKERS[series.number % len(_MARKERS)]
    # Open markers, since in a good collapse filled ones would hide all series but the last.
    look: Any = {"markersize": 3.5, "markerfacecolor": "none", "markeredgewidth": 0.7}
    bars = axes.errorbar(xs, ys, series.bars(), fmt=marker, color=colour, elinewidth=0.5, **look)
    return bars.lines[0]


def _clear_legend(axes: "Axes") -> None:
    """Raise the top of the axes until the legend has a place where it covers nothing."""
    if (legend := axes.get_legend()) is None:
        return
    for _ in range(12):
        box = legend.get_window_extent()
        covers = any(_crosses(line, box.padded(3)) for line in axes.lines)
        if not (covers or box.count_overlaps([bar.get_window_extent() for bar in axes.patches])):
            return
        axes.set_ylim(
            top=axes.transData.inverted().transform(axes.transAxes.transform((0, 1.1)))[1]
        )


def _crosses(line: Any, box: Any) -> bool:
    path = line.get_transform().transform_path(line.get_path())
    if line.get_linestyle() == "None" or not len(path):
        return bool(box.count_contains(path.vertices))
    return bool(path.intersects_bbox(box, filled=False))


def _with_mathematics(label: str) -> str:
    return re.sub(r"\^\{(.*?)\}", r"$^{\\mathrm{\1}}$", label.replace("$", r"\$"))
