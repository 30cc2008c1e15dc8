"""`sandsaw cut WxH` and `sandsaw cut [WxH] --pairs FILE`"""

import json
import os
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from dataclasses import replace
from itertools import islice
from pathlib import Path

from core.base.errors import SandsawError
from core.base.files import escape_controls
from core.cli.common.puzzles import describe_drawing, write_whole, writes_whole
from core.cli.common.terminal import input_bytes, progress_bar, put, tell, tell_all, tell_reading
from core.cli.common.values import count, describe_encoding, size
from core.puzzle import assembly, formats, making
from core.puzzle.cards.layouts import LAYOUTS
from core.puzzle.formats.document import Document
from core.puzzle.formats.writing import pieces_text, write_pieces
from core.puzzle.making.new_puzzle import new_document
from core.text import quoted


def describe(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("size", metavar="WxH", type=size, nargs="?", help="columns by rows, as in 8x6")
    add("--seed", metavar="S", type=count, help="default: a new puzzle every time")
    add("--labels", metavar="N", type=count, help="draw IDs from N labels; default: unique IDs")
    add("--rotate", action="store_true", help="turn the pieces")
    add("--no-border", action="store_true", help="put IDs on the rim too, as in Tetravex")
    add("--pairs", metavar="FILE", help="questions and answers for the seams; they set the size")
    add("--layout", choices=LAYOUTS, help="of the cards, with --pairs; default: squares")
    add("--header", action=BooleanOptionalAction, help="whether the pairs' first row is a header")
    add(
        "--columns",
        metavar="A,B",
        help="of the questions and answers: headings, letters or numbers",
    )
    add("--decoys", action="store_true", help="with --pairs, put texts on the rim too")
    add("--title", metavar="TEXT", help="the heading of the pages")
    describe_encoding(parser)
    describe_drawing(parser)


def run(options: Namespace) -> None:
    is_whole = writes_whole(options)
    seed = int.from_bytes(os.urandom(4)) if options.seed is None else options.seed
    document = _plain(options, seed) if options.pairs is None else _worksheet(options, seed)
    pieces = document.pieces.pieces
    if is_whole:
        write_whole(document, assembly.solve_document(document) if pieces else None, options)
    elif document.worksheet and not pieces:
        if options.output:
            raise SandsawError(f"Write {options.layout} as .pdf, .svg, .png or .jigsaw.")
        cards = json.dumps(sorted(document.worksheet.cards), ensure_ascii=False)
        put(escape_controls(cards))
    elif options.output:
        tell_all(write_pieces(pieces, options.output))
    else:
        put(pieces_text(pieces))
    if options.pairs is not None and not is_whole:
        tell("These are the cards alone. With -o, a .jigsaw or a PDF also has the answer.")


def _plain(options: Namespace, seed: int) -> Document:
    if options.size is None:
        raise ArgumentTypeError("give a size such as 8x6, or --pairs FILE")
    if options.decoys:
        raise SandsawError("--decoys is for --pairs. For IDs on the rim, use --no-border.")
    if options.header is not None or options.columns is not None or options.layout:
        raise SandsawError("--layout, --header, --no-header and --columns are for --pairs.")
    with progress_bar("Cutting") as progress:
        document = new_document(
            options.size,
            seed=seed,
            labels=options.labels,
            rotate=options.rotate,
            border=not options.no_border,
            title="Puzzle",
            progress=progress,
        )
    return replace(document, title=options.title or "")


def _worksheet(options: Namespace, seed: int) -> Document:
    if options.labels is not None:
        raise SandsawError("--labels does not apply to --pairs, which are the labels.")
    with input_bytes(options.pairs) as data, progress_bar("Cutting") as progress:
        listed = formats.parse_pairs(
            data, encoding=options.encoding, header=options.header, columns=options.columns
        )
        tell_reading(listed.notices, listed.alternatives)
        name = "" if options.pairs == "-" else Path(options.pairs).stem
        document, notices = making.make_worksheet(
            listed.pairs,
            seed=seed,
            layout=LAYOUTS[options.layout or "squares"],
            size=options.size,
            decoys=options.decoys or options.no_border,
            rotate=options.rotate,
            title=options.title or listed.title or name,
            progress=progress,
        )
    proof = making.proofread(listed.pairs)
    tell_all([*notices, *proof.faults.values()])
    for text, marked in islice(proof.unmarked.items(), 1):
        tell(
            f"Only what stands between dollar signs is typeset: for {quoted(text)}, write {marked}"
        )
    return document
