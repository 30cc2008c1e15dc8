"""A result as versioned JSON. docs/experiment.md defines it."""

import json
import re
from dataclasses import asdict
from typing import Any

from core.base.errors import SandsawError
from core.sandpile.experiment.design import checked_design
from core.sandpile.experiment.estimates import quantities_of
from core.sandpile.experiment.result import EXPONENTS, Result

FORMAT, VERSION = "sandsaw-experiment", 1

_DAMAGED = "This experiment's file is damaged or cut short"
_INNERMOST_LIST = re.compile(r"\[\s+([^\[\]{}\"]*?)\s+\]")
_LARGEST = 1e100


def result_text(result: Result) -> str:
    text = json.dumps({"format": FORMAT, "version": VERSION, **asdict(result)}, indent=2)
    return _INNERMOST_LIST.sub(lambda found: f"[{' '.join(found[1].split())}]", text)


def read_result(text: str) -> Result:
    import msgspec

    try:
        fields: Any = json.loads(text)
        if isinstance(version := fields["version"], int) and version > VERSION:
            raise SandsawError(
                f"This experiment was saved by a newer Sandsaw, in version {version} of the "
                f"format; this one reads up to version {VERSION}. Update Sandsaw to open it."
            )
        result = msgspec.convert(fields, Result)
    except SandsawError:
        raise
    except (ValueError, TypeError, KeyError, RecursionError, msgspec.ValidationError) as error:
        raise SandsawError(f"{_DAMAGED}: {error}.") from error
    if checked_design(**asdict(result.design)) != result.design or not _is_sound(result):
        raise SandsawError(f"{_DAMAGED}.")
    return result


def _is_sound(result: Result) -> bool:
    """Whether every table and chart can be made of it."""
    quantities, sizes = quantities_of(result.design), [run.size for run in result.runs]
    figures = [abs(part or 0) for each in result.exponents.values() for part in each or ()]
    for run in result.runs:
        if not run.moments.keys() == run.distributions.keys() == set(quantities):
            return False
        bins = [each for bins in run.distributions.values() for each in bins]
        if min(run.length, *(min(each.low, each.high, each.density) for each in bins), 1) <= 0:
            return False
        rows: list[Any] = [
            *bins,
            run.mean_topplings,
            run.density,
            run.mean_waves or (),
            *run.height_shares,
        ]
        rows += [(run.length, run.drops, run.exact_mean_topplings), *sum(run.moments.values(), ())]
        figures += [part or 0 for row in rows for part in row]
    return (
        result.exponents.keys() == {name for each in quantities for name in EXPONENTS[each]}
        and sizes == [size for size in result.design.sizes if size in sizes]
        and all(0 <= figure < _LARGEST for figure in figures)
    )
