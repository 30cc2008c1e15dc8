"""The flags, input and output that the sandpile commands share."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from core.cli.common.terminal import input_bytes, progress_bar, put, tell_all, tell_reading
from core.cli.common.values import count, describe_encoding, size
from core.sandpile.formats.writing import board_notices, pile_extension, write_pile
from core.sandpile.heap import Heap
from core.sandpile.model.board import OUTLINES, Board
from core.sandpile.model.lattices import LATTICES
from core.sandpile.pictures.palettes import DEFAULT_PALETTE, palettes
from core.sandpile.pictures.pixels import checked_scale
from core.sandpile.pile import Sandpile

if TYPE_CHECKING:
    from core.sandpile.formats.reading import PileReading


def describe_board(parser: ArgumentParser) -> None:
    parser.add_argument("size", metavar="WxH", type=size, help="columns by rows, as in 64x48")
    parser.add_argument("--outline", choices=OUTLINES, default="rectangle")
    _describe_links(parser)


def describe_reading(parser: ArgumentParser) -> None:
    parser.add_argument("--format", help="how to read a file that could mean two things")
    describe_encoding(parser)
    _describe_links(parser)


def describe_picture(parser: ArgumentParser) -> None:
    parser.add_argument("--scale", metavar="N", type=count, help="pixels a cell, in pictures")
    parser.add_argument("--palette", choices=palettes(), default=DEFAULT_PALETTE)


def _describe_links(parser: ArgumentParser) -> None:
    parser.add_argument("--neighbours", type=int, choices=tuple(LATTICES), help="default: 4")
    parser.add_argument("--wrap", action="store_true", help="a torus, its sink at the top left")


def board_of(options: Namespace) -> Board:
    neighbours = options.neighbours or 4
    return Board(*options.size, neighbours=neighbours, wrap=options.wrap, outline=options.outline)


def read_pile(name: str, options: Namespace) -> "PileReading":
    from core.sandpile.formats.reading import parse_pile

    with input_bytes(name) as data, progress_bar("Reading") as progress:
        reading = parse_pile(
            data,
            format=options.format,
            encoding=options.encoding,
            neighbours=options.neighbours,
            wrap=options.wrap,
            progress=progress,
        )
    tell_reading(reading.notices, [f"--format {other}" for other in reading.alternatives])
    _check_scale(options, reading.heap.board)
    return reading


def wants_animation(options: Namespace) -> bool:
    return Path(options.output or "").suffix.lower() == ".gif"


def wants_picture(options: Namespace) -> bool:
    return Path(options.output or "").suffix.lower() in (".png", ".svg")


def check_format(options: Namespace, *, animates: bool = False) -> None:
    """Refuse an extension, or a scale that no picture can have, before any work."""
    animation = animates and wants_animation(options)
    if options.output and not animation:
        pile_extension(options.output)
    if animation or wants_picture(options):
        checked_scale(Board(1, 1), options.scale)


def _check_scale(options: Namespace, board: Board) -> None:
    """Refuse a picture that would be too large, as soon as its board is known."""
    if wants_animation(options):
        from core.sandpile.pictures.gif import stride_and_scale

        stride_and_scale(board, options.scale)
    elif wants_picture(options):
        checked_scale(board, options.scale)


def put_pile(options: Namespace, settle: Callable[..., Sandpile]) -> None:
    with progress_bar("Toppling") as progress:
        pile = settle(progress=progress)
    if options.output:
        with progress_bar("Writing") as progress:
            notices = write_pile(
                pile,
                options.output,
                scale=options.scale,
                palette=options.palette,
                progress=progress,
            )
    else:
        put(str(pile))
        notices = board_notices(pile.board)
    tell_all(notices)


def put_cascade(options: Namespace, sand: Heap) -> None:
    from core.sandpile.cascade import Cascade
    from core.sandpile.pictures.gif import write_cascade

    looks = {"scale": options.scale, "palette": options.palette}
    with progress_bar("Writing") as progress:
        notices = write_cascade(Cascade(sand), options.output, **looks, progress=progress)
    tell_all(notices)
