"""`sandsaw experiment --sizes 32,64,128 --drops N`"""

from argparse import ArgumentParser, Namespace
from concurrent.futures import Executor
from contextlib import AbstractContextManager
from pathlib import Path

from core.base.files import check_writable
from core.cli.common.terminal import progress_bar, put, tell, tell_all
from core.cli.common.values import count, counts
from core.sandpile.engine.measuring import QUANTITIES
from core.sandpile.experiment.charts import View, panels_of
from core.sandpile.experiment.design import BOARDS, USUAL_REPLICAS, checked_design
from core.sandpile.experiment.document import result_text
from core.sandpile.experiment.executors import cluster, own_threads
from core.sandpile.experiment.exports import ALL, check_export, export
from core.sandpile.experiment.result import Result
from core.sandpile.experiment.running import Experiment
from core.sandpile.experiment.tables import summary_lines
from core.sandpile.rules import RULES


def describe(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--sizes", metavar="L,L,...", type=counts, required=True, help="as in 32,64,128")
    add("--drops", metavar="N", type=counts, required=True, help="per size, or a list for each")
    add("--model", type=str.lower, choices=RULES, default="btw", help="default: btw")
    add("--board", metavar="NAME", help=f"{', '.join(BOARDS)}; default: square, or line for oslo")
    add("--seed", metavar="S", type=count, default=0, help="default: 0")
    about = f"independent runs that share a size's drops; default: {USUAL_REPLICAS}"
    add("--replicas", metavar="R", type=count, default=USUAL_REPLICAS, help=about)
    either = parser.add_mutually_exclusive_group().add_argument
    either("--workers", metavar="K", type=count, help="threads; default: one for each core")
    either("--scheduler", metavar="ADDRESS", help="of a Dask cluster, as in tcp://127.0.0.1:8786")
    about = "write this too, as .json, .csv, .pdf, .svg or .png; may be repeated"
    add("--also", metavar="FILE", action="append", default=[], help=about)
    panels = dict.fromkeys(panel for rule in RULES.values() for panel in panels_of(rule))
    add("--panel", choices=(*panels, ALL), default=ALL, help="of a figure; default: all")
    add(
        "--quantity",
        choices=QUANTITIES,
        default="topplings",
        help="of a figure; default: topplings",
    )


def run(options: Namespace) -> None:
    settings = ("sizes", "drops", "model", "board", "seed", "replicas")
    design = checked_design(*(getattr(options, name) for name in settings))
    for path in _files(options):
        check_export(design, path, options.panel, View(options.quantity))
        check_writable(path)
    running = Experiment(design)
    try:
        with _executor(options) as executor, progress_bar("Raining") as progress:
            running.run(executor, progress)
    finally:
        if running.stages:  # whatever ended the run, what was measured is kept
            _put(running.result(), options)


def _executor(options: Namespace) -> AbstractContextManager[Executor]:
    return own_threads(options.workers) if options.scheduler is None else cluster(options.scheduler)


def _files(options: Namespace) -> list[str]:
    return [options.output] * bool(options.output) + list(options.also)


def _put(result: Result, options: Namespace) -> None:
    if options.output:
        tell_all(summary_lines(result, options.quantity))
    else:
        put(result_text(result))  # first, so that a file that fails does not lose it
    for path in _files(options):
        target = path if result.is_complete else _sparing(path)
        export(result, target, options.panel, View(options.quantity))
        if target != path:
            tell(f"{path} is kept as it was. The partial result is in {target}.")
    if not result.is_complete:
        tell(f"This is what was measured so far. To repeat it: {result.command}")


def _sparing(name: str) -> str:
    """The name itself if nothing would be lost under it, or else a free one beside it."""
    old = Path(name).resolve()
    if not old.is_file() or not old.stat().st_size:
        return name
    number, suffix = 1, Path(name).suffix
    while (free := old.with_name(f"{old.stem}-partial-{number}{suffix}")).exists():
        number += 1
    return str(free)
