"""What `assemble` and `cut` share: writing a puzzle as SVG, PNG, PDF or a .jigsaw document."""

import re
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from pathlib import Path

from core import drawing
from core.base.errors import SandsawError
from core.cli.common.terminal import progress_bar, tell_all
from core.cli.common.values import LENGTH, checked_by, millimetres
from core.drawing.paper import PAPERS, paper_named
from core.puzzle import printing
from core.puzzle.formats.document import Document, write_document
from core.puzzle.formats.saving import DOCUMENT_SUFFIX
from core.puzzle.formats.writing import piece_extension
from core.puzzle.model.outlines import TAB_PERCENTS
from core.puzzle.model.solution import Solution

_DRAWINGS = (".svg", ".png", ".pdf")
_FLAGS = ("paper", "piece_size", "board_size", "tab_size", "corner_radius", "ids")


def describe_drawing(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("for -o FILE.pdf, .svg or .png").add_argument
    add(
        "--paper",
        type=checked_by(paper_named),
        metavar="NAME",
        help=f"{', '.join(PAPERS)}; default: A4",
    )
    add("--piece-size", metavar="MM", type=millimetres, help="a piece's shorter side")
    add("--board-size", metavar="WxH", type=_board, help="in mm; makes a PDF one of cut lines too")
    tabs = "{} to {}, where 100 is usual; 0 for straight edges".format(*TAB_PERCENTS)
    add("--tab-size", metavar="PERCENT", type=_percent, help=tabs)
    add("--corner-radius", metavar="MM", type=millimetres, help="of the board's frame")
    add(
        "--ids",
        action=BooleanOptionalAction,
        help="default: unless there is a picture or a board size",
    )


def writes_whole(options: Namespace) -> bool:
    """Whether `-o` is for `write_whole`. It refuses, before the work, what cannot be written."""
    suffix = _suffix(options)
    given = [f"--{flag.replace('_', '-')}" for flag in _FLAGS if getattr(options, flag) is not None]
    if given and suffix not in _DRAWINGS:
        raise SandsawError(f"{given[0]} is for -o with a file ending in .pdf, .svg or .png.")
    if options.piece_size is not None and options.board_size is not None:
        raise SandsawError("Give --piece-size or --board-size, not both.")
    if _is_booklet(options) and options.corner_radius is not None:
        raise SandsawError("--corner-radius is for a board. For a PDF of one, give --board-size.")
    if suffix in (*_DRAWINGS, DOCUMENT_SUFFIX):
        return True
    try:
        piece_extension(options.output or "")
    except SandsawError as error:
        raise SandsawError(
            f"{error} Or else {', '.join(_DRAWINGS)} or {DOCUMENT_SUFFIX}."
        ) from None
    return False


def write_whole(document: Document, solution: Solution | None, options: Namespace) -> None:
    if (suffix := _suffix(options)) == DOCUMENT_SUFFIX:
        write_document(document, options.output)
        return
    if pages := _worksheet_pages(document, options):
        with progress_bar("Drawing") as progress:
            tell_all(options.paint(pages, options.output, progress))
        return
    answer, picture = printing.answer_of(document, solution), document.picture is not None
    assert answer is not None
    shape, paper = document.shape(options.tab_size), paper_named(options.paper or "A4")
    is_bare = picture or (options.board_size is not None and bool(shape.tabs))
    ids = not is_bare if options.ids is None else options.ids
    if (size := options.piece_size) is None:
        size = printing.suggested_size(document, shape, paper, picture=picture, ids=ids)
    with progress_bar("Drawing") as progress:
        if _is_booklet(options):
            booklet = printing.Booklet(document, answer, paper, shape.scaled(size), picture, ids)
            tell_all(options.paint(booklet, options.output, progress))
            return
        whole = size * shape.span(*answer.layout.size)
        cell = printing.cell_of_board(
            shape, answer.layout, whole if options.board_size is None else options.board_size
        )
        radius = options.corner_radius or 0
        board = printing.Cutout(
            document, answer, cell, picture, ids, radius, for_laser=suffix != ".png"
        )
        if suffix == ".svg":
            tell_all(drawing.write_sheet(board.page(0, progress), options.output))
        else:
            tell_all(options.paint(board, options.output, progress))


def _worksheet_pages(document: Document, options: Namespace) -> "drawing.Pages | None":
    """None for squares that are wanted as a board or as blank cards, as any pieces may be."""
    is_other = options.board_size or options.corner_radius or options.ids is False
    if not document.worksheet or (document.pieces and (is_other or not _is_booklet(options))):
        return None
    if is_other or options.tab_size:
        raise SandsawError("These cards take only --paper and --piece-size.")
    if options.piece_size == 0:
        raise SandsawError("The size of a card is above 0.")
    if _is_booklet(options):
        return printing.Handout(
            document, paper_named(options.paper or "A4"), options.piece_size or 0
        )
    return printing.SolvedCards(
        document, options.piece_size or 0, for_laser=_suffix(options) == ".svg"
    )


def _suffix(options: Namespace) -> str:
    return Path(options.output or "").suffix.lower()


def _is_booklet(options: Namespace) -> bool:
    return _suffix(options) == ".pdf" and options.board_size is None


def _board(text: str) -> complex:
    if match := re.fullmatch(f"{LENGTH}[xX×]{LENGTH}", text):
        return complex(float(match[1]), float(match[2]))
    raise ArgumentTypeError(f"{text!r} is not a size in millimetres, such as 300x200")


def _percent(text: str) -> int:
    if match := re.fullmatch(r"(\d{1,9})%?", text):
        return int(match[1])
    raise ArgumentTypeError(f"{text!r} is not a whole percentage")
