"""A result as versioned JSON. docs/guides/experiments.md defines it."""

import json
import re
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from core.base.errors import SandsawError
from core.sandpile.engine.measuring import POWERS
from core.sandpile.experiment.design import length_of, well_formed_design
from core.sandpile.experiment.estimates import quantities_of, with_exponents
from core.sandpile.experiment.exponents import Point
from core.sandpile.experiment.result import EXPONENTS, Result, SizeRun
from core.text import check_version

FORMAT, VERSION = "sandsaw-experiment", 2

_DAMAGED = "This experiment's file is damaged or cut short"
_INNERMOST_LIST = re.compile(r"\[\s+([^\[\]{}\"]*?)\s+\]")
_LARGEST = 1e100
_CORRELATIONS = 0.9 ** abs(np.arange(3) - np.arange(3)[:, None])
"""Between the moments of powers 1 to 3, which version 1 did not keep."""


def result_text(result: Result) -> str:
    text = json.dumps({"format": FORMAT, "version": VERSION, **asdict(result)}, indent=2)
    return _INNERMOST_LIST.sub(lambda found: f"[{' '.join(found[1].split())}]", text)


def read_result(text: str) -> Result:
    import msgspec

    try:
        fields: Any = json.loads(text)
        check_version("experiment", version := fields["version"], VERSION)
        if version == 1:
            fields["scaling"] = dict.fromkeys(fields["exponents"])
        result = msgspec.convert(fields, Result)
    except SandsawError:
        raise
    except (ValueError, TypeError, KeyError, RecursionError, msgspec.ValidationError) as error:
        raise SandsawError(f"{_DAMAGED}: {error}.") from error
    if well_formed_design(**asdict(result.design)) != result.design or not _is_sound(result):
        raise SandsawError(f"{_DAMAGED}.")
    return _from_version_1(result) if version == 1 else result


def _from_version_1(old: Result) -> Result:
    """Its exponents are straight lines that ignore the drift, so they are found again."""
    new = with_exponents(old, lambda quantity: [_point(run, quantity) for run in old.runs])
    scaling = {
        name: each and replace(each, straight_line=old.exponents[name])
        for name, each in new.scaling.items()
    }
    return replace(new, scaling=scaling)


def _point(run: SizeRun, quantity: str) -> Point:
    values, errors = np.array(run.moments[quantity][:3] or [(0, 0)] * 3, float).T
    with np.errstate(all="ignore"):
        covariance = np.outer(errors / values, errors / values) * _CORRELATIONS
        return Point(run.size, run.length, np.log(values), covariance)


def _is_sound(result: Result) -> bool:
    """Whether every table and chart can be made of it."""
    quantities, sizes = quantities_of(result.design), [run.size for run in result.runs]
    signed: list[Any] = list(result.exponents.values())
    for scaling in filter(None, result.scaling.values()):
        signed += [(scaling.statistical_error, scaling.drift_error), *scaling.steps]
    figures = [abs(part or 0) for each in signed for part in each or ()]
    if sizes != [size for size in result.design.sizes if size in sizes]:
        return False
    for run in result.runs:
        if not run.moments.keys() == run.distributions.keys() == set(quantities):
            return False
        if not run.moments["topplings"] or {*map(len, run.moments.values())} - {0, POWERS}:
            return False
        if run.length != length_of(result.design.board, run.size):
            return False
        bins = [each for bins in run.distributions.values() for each in bins]
        if any(min(each.low, each.high, each.density) <= 0 for each in bins):
            return False
        rows: list[Any] = [
            *bins,
            run.mean_topplings,
            run.density,
            run.mean_waves or (),
            *run.height_shares,
        ]
        rows += [(run.length, run.drops, run.exact_mean_topplings), *sum(run.moments.values(), ())]
        if not run.observables.keys() <= result.design.rule.observables.keys():
            return False
        for each in run.observables.values():
            rows += [each.mean, each.spread, *each.distribution]
        figures += [part or 0 for row in rows for part in row]
    names = {name for each in quantities for name in EXPONENTS[each]}
    is_named = result.exponents.keys() == result.scaling.keys() == names
    return is_named and all(0 <= figure < _LARGEST for figure in figures)
