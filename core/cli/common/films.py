"""The flags of the commands that can write a film, or an odometer."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from core.base.errors import SandsawError
from core.base.files import check_writable
from core.base.progress import Progress, part_of
from core.cli.common.terminal import progress_bar, tell_all
from core.cli.common.values import count
from core.sandpile.films.camera import ASPECTS
from core.sandpile.formats.pictures import PICTURE_KINDS
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import Board
from core.sandpile.model.checks import Counts
from core.sandpile.pictures import Format, picture_of
from core.sandpile.piles.sand import Sand
from core.sandpile.rules import ORDINARY

if TYPE_CHECKING:
    from core.sandpile.films.film import Film
    from core.sandpile.films.writing import Shooting


def describe_film(parser: ArgumentParser, *, has_odometer: bool = True) -> None:
    add = parser.add_argument
    about = "of a film: -o with .mp4, .gif or .webp, or with .png for numbered frames; default: 200"
    add("--frames", metavar="N", type=count, help=about)
    add("--fps", metavar="N", type=count, help="frames a second; default: 25")
    add("--pixels", metavar="N", type=count, help="the longer side of a film, in place of --scale")
    add("--aspect", choices=ASPECTS, help="the shape of a film; default: that of the board")
    add("--replace", action="store_true", help="replace all numbered frames of the same name")
    if has_odometer:
        add(
            "--odometer",
            metavar="FILE",
            help="write each cell's topplings too: a picture, .csv or .npy",
        )
    parser.set_defaults(odometer=None)


def wants_film(options: Namespace) -> bool:
    is_asked = any(
        getattr(options, flag) is not None for flag in ("frames", "fps", "pixels", "aspect")
    )
    name = Path(options.output or "")
    return is_asked or name.suffix.lower() in (".mp4", ".gif", ".webp")


def format_of(options: Namespace) -> Format:
    return Format(options.scale, options.paper, options.margin, options.dpi)


def check_picture(options: Namespace, path: str, board: AnyBoard | None) -> None:
    picture = picture_of(board or Board(1, 1), ORDINARY, cells=options.cells)
    format_of(options).page(picture, Path(path).suffix.lower())


def check_film(options: Namespace, board: AnyBoard | None = None) -> None:
    from core.sandpile.films.numbered import describe_old_frames, old_frames

    if not options.output:
        raise SandsawError("A film needs a file: add -o FILE.mp4, .gif, .webp or .png.")
    _shooting(options).check(options.output, board or Board(1, 1))
    if not options.replace and (names := old_frames(options.output)):
        raise SandsawError(f"{describe_old_frames(names)} Choose another name, or add --replace.")


def check_odometer(options: Namespace, board: AnyBoard | None = None) -> None:
    if options.odometer is None:
        return
    from core.sandpile.formats.odometers import odometer_kind

    if odometer_kind(options.odometer) in PICTURE_KINDS:
        check_picture(options, options.odometer, board)
    check_writable(options.odometer)
    is_shared = (
        options.output and Path(options.output).resolve() == Path(options.odometer).resolve()
    )
    if is_shared and not wants_film(options):  # frames have names of their own
        raise SandsawError("The odometer would replace the pile. Give it a file of its own.")


def put_film(options: Namespace, make: Callable[[Progress], "Film"]) -> None:
    from core.sandpile.films.writing import write_film

    with progress_bar("Filming") as progress:
        film = make(part_of(progress, 0, 0))
        notices = write_film(film, options.output, _shooting(options), progress)
    tell_all(notices)


def put_cascade(options: Namespace, sand: Sand) -> None:
    from core.sandpile.films.film import cascade_film
    from core.sandpile.piles.cascade import Cascade

    put_film(options, lambda progress: cascade_film(Cascade(sand), progress))


def count_odometer(options: Namespace, sand: Callable[[], Sand]) -> None:
    if options.odometer is not None:
        from core.sandpile.piles.cascade import Cascade

        with progress_bar("Counting") as progress:
            end = Cascade(sand()).outcome(progress=progress)
        put_odometer(options, end.odometer, end.pile.board)


def put_odometer(options: Namespace, odometer: Counts, board: AnyBoard) -> None:
    from core.sandpile.formats.odometers import write_odometer

    with progress_bar("Writing") as progress:
        look = format_of(options), options.palette, options.cells
        notices = write_odometer(odometer, board, options.odometer, *look, progress)
    tell_all(notices)


def _shooting(options: Namespace) -> "Shooting":
    from core.sandpile.films.writing import Shooting

    return Shooting(
        options.frames,
        options.fps,
        options.pixels,
        options.scale,
        options.palette,
        options.replace,
        options.cells,
        options.aspect,
    )
