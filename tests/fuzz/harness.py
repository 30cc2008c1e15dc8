"""Feeds a reader damaged files, and reports whatever is not a clean result or refusal."""

import argparse
import itertools
import random
import sys
import tempfile
import time
import traceback
import warnings
from pathlib import Path

from core.base.errors import SandsawError

_LONGEST_SILENCE = 1.0  # seconds of CPU with no call of progress, past which it is a hang
_PATIENCE = 0.2  # seconds after which honest long work is cancelled
_TOKENS = (
    *"[]{}(),;|&\"'`\\/#%.-+=:>* \t\n\r\0xXeO019−…²٣\xa0\x0c\u2028",
    *("...", "-1", "1e99", "1e9999", "nan", "4294967297", "1,000", "1.000", "V1", "[,1]"),
    *("[1,]", "---", "sep=;", "array(", "\\n"),
    *("/*", "*/", "```", "\x1b[1m", "│", "┃", "───", "\\begin{a}", "\\hline", "\\\\\n"),
    *("->", "--", ": ", "<br>", "*Arcs\n", "*Matrix\n", "#html:true\n", "e 1 2\n", "null", "{}"),
    *("np.int64(", "x,y,grains\n", "Columns 1 through 2\n", "Title\n", "16384", "9" * 5000),
)


class _Cancelled(Exception):
    pass


def mutated(corpus: list[bytes], chance: random.Random) -> bytes:
    data = chance.choice(corpus)
    for _ in range(chance.choice((1, 1, 2, 3, 8))):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice((0, 0, 1, 1, 2, 10, 1000))
        token, other = chance.choice(_TOKENS).encode(), chance.choice(corpus)
        repeats = chance.choice((2, 2, 2, 3, 3, 20, 200, 20_000))
        patches = (
            *(b"", token, token, chance.randbytes(1), other[chance.randrange(len(other)) :]),
            (chance.choice((token, data[start:end]))[:50] * repeats),
        )
        data = data[:start] + chance.choice(patches) + data[end:]
    return data


def fault(read, data, options):
    """What went wrong in reading `data`, if anything did."""
    moments = [time.process_time()]

    def progress(share):
        moments.append(time.process_time())
        if moments[-1] - moments[0] > _PATIENCE:
            raise _Cancelled

    try:
        with warnings.catch_warnings(action="error"):
            read(data, **options, progress=progress)
    except (SandsawError, _Cancelled):
        pass
    except Exception:
        return traceback.format_exc(limit=-2)
    silence = max(b - a for a, b in itertools.pairwise([*moments, time.process_time()]))
    return f"Silent for {silence:.0f} s\n" if silence > _LONGEST_SILENCE else None


def fuzz(read, cases):
    """Give `read` what `cases(chance)` yields, and keep the first file for each fault."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=180, help="of CPU time")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    found = set()
    for runs, (data, options) in enumerate(cases(random.Random(arguments.seed)), 1):
        if (report := fault(read, data, options)) and report not in found:
            found.add(report)
            path = Path(tempfile.gettempdir(), f"fuzz-{arguments.seed}-{runs}")
            path.write_bytes(data)
            print(f"{path}, {options}:\n{report}", flush=True)
        if time.process_time() > arguments.seconds:
            print(f"{runs:,} files, {len(found)} faults")
            sys.exit(bool(found))
