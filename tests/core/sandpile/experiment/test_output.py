import csv
import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from core import Board, SandsawError, avalanches, experiment, read_pile
from core.kinds import half_of_file
from core.sandpile.charts.chart import Chart, Series
from core.sandpile.charts.figure import figure_of
from core.sandpile.experiment.charts import PANELS, View, chart_of
from core.sandpile.experiment.document import read_result, result_text
from core.sandpile.experiment.result import Estimate
from core.sandpile.experiment.tables import plus_minus, run_table
from core.sandpile.formats.reading import parse_work
from core.sandpile.formats.writing import write_any_pile
from core.sandpile.rain.warm_up import steady_pile
from core.sandpile.rules import RULES
from main import main
from tests import ROOT


@pytest.fixture(scope="module")
def result():
    return experiment([4, 8, 16], 20_000)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_result_opens_however_a_shell_or_a_tool_saved_it(result, encoding, tmp_path):
    text = json.dumps(json.loads(result_text(result)), sort_keys=True, indent=1)
    (path := tmp_path / "r.json").write_text(text, encoding, newline="\r\n")
    assert parse_work(path.read_bytes()) == result
    assert half_of_file(path) == "sandpile"
    with pytest.raises(SandsawError, match="result of an experiment"):
        read_pile(path)


def test_version_1_of_a_result_and_version_3_of_a_pile_still_open_and_repeat():
    saved = read_result((ROOT / "tests/data/saved/experiment-1.json").read_text())
    assert experiment([3, 6], 500, model="manna", seed=1).runs == saved.runs
    data = (ROOT / "tests/data/saved/oslo-3.sandpile").read_bytes()
    assert parse_work(data) == steady_pile(RULES["oslo"], Board(8, 1), 1)


def test_version_1_gets_exponents_that_allow_for_the_drift_and_keeps_its_own():
    text = (ROOT / "tests/data/saved/experiment-1.json").read_text()
    saved, fresh = read_result(text), experiment([3, 6], 500, model="manna", seed=1)
    for name, old in json.loads(text)["exponents"].items():
        assert saved.exponents[name] == pytest.approx(fresh.exponents[name], rel=0.05)
        assert list(saved.scaling[name].straight_line) == old
    assert saved.notes == fresh.notes and read_result(result_text(saved)) == saved


def test_version_2_of_a_result_still_opens():
    text = (ROOT / "tests/data/saved/experiment-2.json").read_text()
    saved = read_result(text)
    assert saved.runs == experiment([2, 4, 8], 500, model="oslo", seed=1).runs
    assert json.loads(result_text(saved))["scaling"] == json.loads(text)["scaling"]


@pytest.mark.parametrize("version", [3, 2.1])
def test_a_newer_result_is_not_called_damaged_whatever_it_holds(version):
    with pytest.raises(SandsawError, match=r"^(?!.*damaged).*newer"):
        parse_work(json.dumps({"format": "sandsaw-experiment", "version": version, "runs": 0}))


def test_the_table_and_the_figure_show_the_exponents_with_their_errors(result):
    last = run_table(result, "area")[-1]
    assert plus_minus(Estimate(*result.scaling["D_area"].steps[-1][2:])) in last
    assert plus_minus(result.exponents["D"]) in chart_of(result, "collapse", View()).x_label


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"drift_error": ', '"drift_error": NaN, "x": ', "damaged"),
        ('"cells": 16', '"cells": "many"', "damaged"),
        ('"length": 4', '"length": 0', "damaged"),
        ('"size": 4', '"size": 5', "damaged"),
        ('"radius"', '"girth"', "damaged"),
        ('"tau"', '"t"', "damaged"),
        ('"exact_mean_topplings": ', '"exact_mean_topplings": NaN, "x": ', "damaged"),
        ('"board": "square"', '"board": "<b>"', "no board"),
        ("]\n}", "", "cut short"),
    ],
)
def test_a_damaged_result_is_refused(result, old, new, words):
    with pytest.raises(SandsawError, match=words):
        parse_work(result_text(result).replace(old, new))


def test_the_bins_as_csv_name_their_run(result, tmp_path):
    result.save(tmp_path / "bins.csv")
    rows = list(csv.DictReader((tmp_path / "bins.csv").read_text().splitlines()))
    assert len(rows) == sum(len(b) for run in result.runs for b in run.distributions.values())
    last = rows[-1]
    numbers = {key: int(last[key]) for key in ("drops", "seed", "replicas")}
    (run,) = experiment(
        [int(last["size"])], model=last["model"], board=last["board"], **numbers
    ).runs
    assert float(last["density"]) == run.distributions[last["quantity"]][-1].density


def test_a_figure_holds_its_command_but_does_not_show_it(result, tmp_path):
    for name in ("a.pdf", "a.svg", "a.png"):
        result.save(tmp_path / name, panel="collapse", quantity="duration")
    with Image.open(tmp_path / "a.png") as picture:
        assert f"{result.command} --quantity duration" in picture.text["Description"]
    pdf, svg = (tmp_path / "a.pdf").read_bytes(), (tmp_path / "a.svg").read_text()
    assert b"/Type3" not in pdf and result.command.encode("utf-16-be") in pdf
    assert svg.count(result.command) == 1 and svg.index(result.command) < svg.index("</metadata>")


def test_legends_lie_inside_and_cover_no_point_and_every_point_is_in_view(result):
    figure = figure_of([chart_of(result, panel, View()) for panel in PANELS])
    figure.draw_without_rendering()
    assert [axes.get_xscale() for axes in figure.axes] == ["log", "log", "log", "linear"]
    for axes in figure.axes:
        legend = axes.get_legend().get_window_extent()
        points = np.vstack([axes.transData.transform(line.get_xydata()) for line in axes.lines])
        assert axes.bbox.count_contains(legend.corners()) == 4 and not legend.count_contains(points)
        assert axes.bbox.count_contains(points) == len(points)


def test_a_bin_with_one_avalanche_does_not_stretch_the_axis():
    series = Series("", [1, 2], [1, 0.01], 0, errors=[0.1, 0.01 - 1e-14])
    assert figure_of([Chart("", "", "", [series], is_log=True)]).axes[0].get_ylim()[0] > 1e-4


def test_a_collapse_scales_by_the_exponents_given(result):
    plain = chart_of(result, "distribution", View()).series[1]
    scaled = chart_of(result, "collapse", View(exponents=(2, 1))).series[1]
    assert scaled.xs == pytest.approx(plain.xs / 64) and scaled.ys == pytest.approx(
        plain.ys * plain.xs
    )


@pytest.mark.parametrize("drops", [0, 1, 3])
def test_next_to_no_data_still_gives_every_output(drops, tmp_path):
    result = experiment([1, 2], drops or 1)
    result = result if drops else replace(result, runs=())
    for name in ("a.json", "a.csv", "a.svg"):
        result.save(tmp_path / name)
    assert read_result((tmp_path / "a.json").read_text()) == result
    assert len(run_table(result)) == 3


@pytest.mark.parametrize(
    ("estimate", "text"),
    [
        ((81.16, 1.26), "81.2 ± 1.3"),
        ((180720, 449), "180,720 ± 450"),
        ((2.5e10, 3e8), "(2.500 ± 0.030)e10"),
    ],
)
def test_figures_are_rounded_to_their_errors(estimate, text):
    assert plus_minus(Estimate(*estimate)) == text


def test_the_command(capsys, tmp_path):
    words = ["experiment", "--sizes", "8,4", "--drops", "1e3", "--model", "oslo", "--workers", "1"]
    assert main([*words, "--also", str(tmp_path / "a.svg")]) == 0
    found = json.loads(capsys.readouterr().out)
    assert [(run["size"], run["drops"]) for run in found["runs"]] == [(4, 1000), (8, 1000)]
    assert len(found["exponents"]["tau"]) == len(found["runs"][0]["density"]) == 2
    assert "L = 8" in (tmp_path / "a.svg").read_text()
    for more in (["-o", "a.gif"], ["--quantity", "waves", "-o", "a.pdf"], ["--workers", "0"]):
        assert main([*words, "--drops", "1e14", *more]) == 2


@pytest.mark.parametrize("board", ["6", "6x1", "line:6"])
def test_avalanches_of_oslo_from_nothing(board, capsys):
    words = f"avalanches {board} --drops 50 --model oslo --start empty --columns radius"
    assert main(words.split()) == 0
    rows = list(csv.DictReader(capsys.readouterr().out.splitlines()))
    same = avalanches(Board(6, 1), 50, model="oslo", start="000000")
    assert [int(row["topplings"]) for row in rows] == [each.topplings for each in same]
    assert rows[0]["topplings"] == "0" and all(row["radius"] == row["area"] for row in rows)


def test_avalanches_from_a_saved_pile_take_its_board_and_its_rule(capsys, tmp_path):
    write_any_pile(steady_pile(RULES["manna"], Board(5, 4), 0), path := tmp_path / "a.sandpile")
    assert main(["avalanches", "--start", str(path), "--drops", "40"]) == 0
    saved = capsys.readouterr().out
    assert main(["avalanches", "5x4", "--model", "manna", "--drops", "40"]) == 0
    assert capsys.readouterr().out == saved
    for more in (["--model", "btw"], ["4x4"], ["--columns", "waves"]):
        assert main(["avalanches", "--start", str(path), "--drops", "1", *more]) == 2


def test_a_marker_stands_for_one_size_in_every_panel(result):
    for panel in PANELS:
        points = [
            each for each in chart_of(result, panel, View()).series if each.number is not None
        ]
        sizes = {each.number: each.label or f"L = {each.xs[0]}" for each in points}
        assert sizes == {0: "L = 4", 1: "L = 8", 2: "L = 16"}


def test_in_a_notebook(result):
    page = result._repr_html_()
    assert "data:image/png" in page and f"<td>{run_table(result)[3][2]}</td>" in page
    bins = result.runs[0].distribution("area")
    assert bins.density.tolist() == [each.density for each in result.runs[0].distributions["area"]]
    assert np.sum(bins.density * (bins.high - bins.low + 1)) == pytest.approx(1)
    with pytest.raises(SandsawError, match="topplings"):
        result.runs[0].distribution("volume")
