"""Feed the pile readers damaged files, and report whatever is not a clean result or refusal.

python -m scripts.fuzz_piles [--seconds 180] [--seed 0]
"""

import argparse
import itertools
import random
import sys
import tempfile
import time
import traceback
import warnings
from pathlib import Path

import numpy as np

from core.errors import SandsawError
from core.sandpile.board import Board
from core.sandpile.formats.reading import PILE_FORMATS, parse_pile
from core.sandpile.formats.writing import PILE_EXTENSIONS, write_pile
from core.sandpile.pile import Sandpile

_DATA = Path(__file__).parent.parent / "tests" / "data"
_LONGEST_SILENCE = 1.0  # seconds of CPU with no call of progress, past which it is a hang
_PATIENCE = 0.2  # seconds after which honest long work is cancelled
_TOKENS = (
    *"[]{}(),;|&\"'`\\/#%.-+=:>* \t\n\r\0xXeO019−…²٣\xa0\x0c\u2028",
    *("...", "-1", "1e99", "1e9999", "nan", "4294967297", "1,000", "1.000", "V1", "[,1]"),
    *("[1,]", "---", "sep=;", "array(", "\\n"),
    *("np.int64(", "x,y,grains\n", "Columns 1 through 2\n", "Title\n", "16384", "9" * 5000),
)


class _Cancelled(Exception):
    pass


def seeds() -> list[bytes]:
    """The test files, and a pile on an awkward board in every format that Sandsaw writes."""
    paths = sorted([*_DATA.glob("piles/*"), *_DATA.glob("printed/*")])
    board = Board(5, 4, neighbours=6, outline="disc", sinks=[(2, 2)])
    pile = Sandpile(np.arange(20).reshape(4, 5) % 6, board=board)
    with tempfile.TemporaryDirectory() as folder:
        for extension in PILE_EXTENSIONS:
            paths.append(Path(folder, f"pile{extension}"))
            write_pile(pile, paths[-1], scale=2)
        return [path.read_bytes() for path in paths]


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


def fault(data: bytes, format: str | None) -> str | None:
    """What went wrong in reading `data`, if anything did."""
    moments = [time.process_time()]

    def progress(share: float) -> None:
        moments.append(time.process_time())
        if moments[-1] - moments[0] > _PATIENCE:
            raise _Cancelled

    try:
        with warnings.catch_warnings(action="error"):
            parse_pile(data, format=format, progress=progress)
    except (SandsawError, _Cancelled):
        pass
    except Exception:
        return traceback.format_exc(limit=-2)
    silence = max(b - a for a, b in itertools.pairwise([*moments, time.process_time()]))
    return f"Silent for {silence:.1f} s\n" if silence > _LONGEST_SILENCE else None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=180, help="of CPU time")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    corpus, chance = seeds(), random.Random(options.seed)
    formats = [*PILE_FORMATS, *[None] * 30]
    found: set[str] = set()
    runs = 0
    while time.process_time() < options.seconds:
        data, format = mutated(corpus, chance), chance.choice(formats)
        if (report := fault(data, format)) and report not in found:
            found.add(report)
            path = Path(tempfile.gettempdir(), f"fuzz-pile-{options.seed}-{runs}")
            path.write_bytes(data)
            print(f"{path}, format {format}:\n{report}", flush=True)
        runs += 1
    print(f"{runs:,} files, {len(found)} faults")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main())
