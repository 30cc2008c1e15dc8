"""The input of the sandpile commands: piles and boards, and the flags that say how to read them."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from core.base.errors import Alternative, SandsawError
from core.cli.common.terminal import blaming, input_bytes, progress_bar, read_input, tell_reading
from core.cli.common.values import SIZE, describe_encoding, size
from core.sandpile import formats, pictures
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import OUTLINES, Board
from core.sandpile.model.graph import Graph
from core.sandpile.model.lattices import LATTICES
from core.sandpile.piles.sand import Sand

if TYPE_CHECKING:
    from core.sandpile.formats.reading import PileReading

_Work = TypeVar("_Work")

_BOARD = "columns by rows, as in 64x48; a named board, as in wheel:7; or a graph file"
_SHAPE_FLAGS = "outline", "mask", "text"
_NAMED = re.compile(r"[A-Za-z][\w-]+:[^/\\]*")  # one letter would be a drive


def describe_board(parser: ArgumentParser, *, is_optional: bool = False) -> None:
    parser.add_argument("board", metavar="BOARD", nargs="?" if is_optional else None, help=_BOARD)
    parser.add_argument("--outline", choices=OUTLINES)
    either = parser.add_mutually_exclusive_group().add_argument
    either("--mask", metavar="PICTURE", help="sand lies where it is dark; the rest are sinks")
    either("--text", metavar="WORDS", help="sand lies on these letters")
    _describe_reading(parser)


def describe_piles(parser: ArgumentParser) -> None:
    parser.add_argument("--board", help="the graph of a vertex,grains file: NAME:N or a graph file")
    parser.set_defaults(**dict.fromkeys(_SHAPE_FLAGS))
    _describe_reading(parser)


def board_of(options: Namespace, **more: Any) -> AnyBoard:
    text: str = options.board
    if SIZE.fullmatch(text):
        _refuse_flags(options, "a grid", "sink", "directed", "format")
        outline, neighbours = options.outline or "rectangle", options.neighbours or 4
        grid = Board(*size(text), neighbours=neighbours, wrap=bool(options.wrap), outline=outline)
        return grid if options.mask is options.text is None else _masked(grid, options)
    if text == "-" or os.path.lexists(text) or not set("./\\").isdisjoint(text):
        _refuse_flags(options, "a board from a file", *_SHAPE_FLAGS)
        more["format"] = options.format or "graph"
        return _read(text, read_input(text), options, **more).sand.board
    if not (_NAMED.fullmatch(text) or text.replace("-", "").isalpha()):
        raise ArgumentTypeError(
            f"{text!r} is not a size such as 64x48, a named board such as wheel:7, or a file"
        )
    _refuse_flags(options, "a named board", "sink", "directed", *_SHAPE_FLAGS, "neighbours", "wrap")
    return Graph.named(text)


def read_pile(name: str, options: Namespace, **more: Any) -> "PileReading":
    return _read_on(_graph_given(options, **more), name, read_input(name), options, **more)


def read_start(name: str, board: AnyBoard | None, options: Namespace) -> "Sand":
    """A pile under any rule. With a `board`, the flags that describe a graph were meant for it."""
    if board is None:
        _refuse_flags(options, "a board from a file", *_SHAPE_FLAGS)
    elif isinstance(board, Graph):
        options = Namespace(**vars(options) | dict.fromkeys(("format", "sink", "directed")))
    graph = board if isinstance(board, Graph) else None
    work = _parsed(formats.parse_work, name, read_input(name), options, board=graph)
    if not isinstance(work, formats.PileReading | Sand):
        raise SandsawError(f"{name} is the result of an experiment, not a pile.")
    return work if isinstance(work, Sand) else work.sand


def read_pair(names: list[str], options: Namespace) -> tuple["PileReading", "PileReading"]:
    """A file of vertices and grains lies on `--board`, or else on the other file's graph."""
    graph, data = _graph_given(options), read_input(names[0])
    try:
        first = _read_on(graph, names[0], data, options)
    except SandsawError as error:
        if graph is not None or Alternative("board") not in error.alternatives:
            raise
        second = _read(names[1], read_input(names[1]), options)
        return _read(names[0], data, options, board=second.sand.board), second
    data = read_input(names[1])
    return first, _read(names[1], data, options, board=first.sand.board)


def _masked(grid: Board, options: Namespace) -> Board:
    if options.mask is None:
        return pictures.masked(grid, options.text)
    with input_bytes(options.mask) as data:
        return pictures.masked(grid, data)


def _describe_reading(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--format", help="how to read a file that could mean two things; graph reads edges")
    describe_encoding(parser)
    add("--neighbours", type=int, choices=tuple(LATTICES), help="of a grid; default: 4")
    add("--wrap", action="store_true", default=None, help="a torus, its sink at the top left")
    add("--sink", metavar="VERTEX", action="append", help="of a graph file; may be repeated")
    either = parser.add_mutually_exclusive_group().add_argument
    either("--directed", action="store_const", const=True, help="each listed edge runs one way")
    either("--undirected", dest="directed", action="store_const", const=False, help="or both ways")


def _refuse_flags(options: Namespace, board: str, *flags: str) -> None:
    for flag in flags:
        if (value := getattr(options, flag)) is not None:
            raise SandsawError(f"--{'un' * (value is False)}{flag} does not apply to {board}.")


def _graph_given(options: Namespace, **more: Any) -> Graph | None:
    board = None if options.board is None else board_of(options, **more)
    if not isinstance(board, Graph | None):
        raise SandsawError("--board is for a graph. A pile on a grid gives its own size.")
    return board


def _read_on(
    graph: Graph | None, name: str, data: bytes, options: Namespace, **more: Any
) -> "PileReading":
    reading = _read(name, data, options, board=graph, **more)
    if reading.format != "vertices" and graph not in (None, reading.sand.board):
        with blaming(name):
            raise SandsawError("This has a board of its own, but --board is for vertex,grains.")
    return reading


def _read(name: str, data: bytes, options: Namespace, **more: Any) -> "PileReading":
    return _parsed(formats.parse_pile, name, data, options, **more)


def _parsed(
    parse: Callable[..., _Work], name: str, data: bytes, options: Namespace, **more: Any
) -> _Work:
    flags = {key: getattr(options, key) for key in ("format", "encoding", "neighbours", "directed")}
    flags |= {"wrap": bool(options.wrap), "sinks": options.sink, **more}
    with blaming(name), progress_bar("Reading") as progress:
        reading = parse(data, **flags, progress=progress)
    if isinstance(reading, formats.PileReading):
        tell_reading(reading.notices, reading.alternatives)
    return reading
