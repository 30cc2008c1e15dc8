"""The standard streams: input, results, messages and the progress bar."""

import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from core.base.errors import SandsawError
from core.base.files import read_file, read_stream
from core.base.progress import Progress, no_progress


@contextmanager
def input_bytes(name: str) -> Iterator[bytes]:
    """The content of a file, whose name goes before any complaint about that content."""
    data = read_stream(sys.stdin.buffer) if name == "-" else read_file(name)
    try:
        yield data
    except SandsawError as error:
        raise SandsawError(f"{'standard input' if name == '-' else name}: {error}") from error


@contextmanager
def progress_bar(label: str, wanted: bool = True) -> Iterator[Progress]:
    if not (wanted and sys.stderr.isatty()):
        yield no_progress
        return
    from tqdm import tqdm

    layout = "{desc} {percentage:3.0f}%|{bar}| {elapsed}"
    with tqdm(desc=label, total=1, delay=0.5, miniters=0, leave=False, bar_format=layout) as bar:

        def show(share: float) -> None:
            bar.update(min(share, 1) - bar.n)

        yield show


def put(text: str, end: str = "\n") -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # so that it reads back whatever the locale
    print(text, end=end, flush=True)


def tell(message: str) -> None:
    print(f"sandsaw: {message}", file=sys.stderr)


def tell_all(messages: Iterable[str]) -> None:
    for message in messages:
        tell(message)


def tell_reading(notices: Iterable[str], other_flags: list[str]) -> None:
    tell_all(notices)
    if other_flags:
        tell(f"To read it another way, add {' or '.join(other_flags)}.")
