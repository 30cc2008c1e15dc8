"""The `sandsaw` command: opens the window, or runs one of the commands in `core.cli`."""

import gc
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from core.base.errors import SandsawError
from core.cli import opens_window
from core.cli.common.process import BAD_INPUT, exit_status, run_as_process
from core.cli.common.terminal import tell

if TYPE_CHECKING:
    from core.base.progress import Progress
    from core.drawing import Pages

__all__ = ["main"]


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status."""
    return exit_status(lambda: _run(list(sys.argv[1:] if arguments is None else arguments)))


def _run_and_exit() -> NoReturn:
    """The installed command."""
    run_as_process(main)


def _run(words: list[str]) -> int | None:
    if opens_window(words):
        return _open_window(Path(words[0]) if words else None)
    from core.cli.parser import run_command

    return run_command(words, _paint)


def _paint(pages: "Pages", path: str, progress: "Progress") -> tuple[str, ...]:
    """PDF and PNG for the commands, which leave Qt unloaded unless they need this."""
    try:
        from gui.headless import paint
    except ImportError as error:
        raise SandsawError(f"PDF and PNG need Qt, which does not load: {error}.") from error
    return paint(pages, path, progress)


def _open_window(file: Path | None) -> int:
    from gui.platform.system import has_display, why_no_window

    if file is not None and not os.path.exists(file):  # noqa: PTH110 - never raises
        raise SandsawError(f"There is no file or command {file}. See `sandsaw --help`.")
    if not has_display():
        raise SandsawError(why_no_window())
    # Both cost a tenth of the start. The app collects garbage itself, and has no use for BLAS.
    gc.disable()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from gui.app import run
    except ImportError as error:
        tell(*why_no_window(str(error)).split("\n"))
        return BAD_INPUT
    return run(file)


if __name__ == "__main__":
    _run_and_exit()
