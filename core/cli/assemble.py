"""`sandsaw assemble FILE`"""

import shlex
import time
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from core.base.errors import Alternative, SandsawError
from core.base.files import escape_controls
from core.cli.common.process import DONE, NO_FIT
from core.cli.common.puzzles import describe_drawing, write_whole, writes_whole
from core.cli.common.terminal import input_bytes, progress_bar, put, tell, tell_all, tell_reading
from core.cli.common.values import checked_by, describe_encoding, seconds, size
from core.puzzle import assembly
from core.puzzle.formats.document import Document, is_jigsaw_file, parse_document
from core.puzzle.formats.reading import parse_pieces
from core.puzzle.formats.writing import rows_text, write_rows
from core.puzzle.model.findings import Fault, Finding, Offer, Remedy
from core.puzzle.model.halves import check_halves
from core.puzzle.model.pieces import PieceSet
from core.puzzle.model.sides import ABSENT
from core.puzzle.model.solution import Solution, SolveStatus, solved_rows
from core.text.notes import Notes


def describe(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="pieces, or - for standard input")
    add("--rotate", action="store_true", help="pieces may be turned")
    add("--size", metavar="WxH", type=size, help="columns by rows, for a set with no border")
    add("--time-limit", metavar="SECONDS", type=seconds, help="for the search; default: 60")
    add("--unique", action="store_true", help="after the answer, say if it is the only one")
    add("--check", action="store_true", help="check laid-out rows as they stand")
    add("--format", help="json, table or eternity; default: told from the content")
    add("--side-order", metavar="SIDES", help="if sides have no names, as in top,left,right,bottom")
    add("--border", metavar="ID|none", help="the ID that stands for the border, or that none does")
    halves = "sides join their other half: x/A joins x/B, 1 joins -1, or A joins a"
    add("--halves", metavar="A,B|sign|case", type=checked_by(check_halves), help=halves)
    add("--count", action="store_true", help="print the number of solutions, in place of one")
    describe_encoding(parser)
    describe_drawing(parser)


def run(options: Namespace) -> int:
    is_whole = writes_whole(options)
    if options.count and (options.output or options.check):
        raise SandsawError("--count prints a number, so it goes with neither -o nor --check.")
    document = _with_flags(_read(options), options)
    if not document.pieces:
        if not is_whole:
            raise SandsawError("Only squares are assembled. Print this worksheet with -o FILE.pdf.")
        write_whole(document, None, options)
        return DONE
    if offer := assembly.halves_on_offer(document):
        tell(f"{offer.notice} To join them so, add --halves {shlex.quote(offer.rule)}.")
    started = time.monotonic()
    with progress_bar("Assembling") as progress:
        solution = assembly.solve_document(document, check=options.check, progress=progress)
    tell_all(solution.notices)
    if solution.outcome is not SolveStatus.SOLVED:
        tell(*str(solution.diagnosis).split("\n"))
        _offer_border(document.pieces, solution.diagnosis.findings[0])
        if options.count and solution.diagnosis.findings[0].remedy is not Remedy.GIVE_SIZE:
            put("at least 0" if solution.outcome is SolveStatus.STOPPED else "0")
        return NO_FIT
    if options.count:
        return _count(document, solution, time.monotonic() - started)
    if is_whole:
        write_whole(document, solution, options)
    else:
        _write_rows(document, solution, options.output)
    if options.unique:
        with progress_bar("Looking for another solution") as progress:
            count = assembly.count_document_solutions(document, solution, progress, most=2)
        tell(count.uniqueness.value)
    return DONE


def _write_rows(document: Document, solution: Solution, output: str | None) -> None:
    rows = solved_rows(document.pieces, solution, notes := Notes())
    if output:
        tell_all(write_rows(rows, output))
    else:
        put(escape_controls(rows_text(rows, notes), keep="\n"))
    tell_all(notes.notices)


def _count(document: Document, solution: Solution, spent: float) -> int:
    if document.time_limit is not None:
        document = replace(document, time_limit=max(document.time_limit - spent, 0))
    with progress_bar("Counting") as progress:
        count = assembly.count_document_solutions(document, solution, progress)
    put(count.in_words())
    return DONE if count.complete else NO_FIT


def _read(options: Namespace) -> Document:
    with input_bytes(options.file) as data, progress_bar("Reading") as progress:
        if is_jigsaw_file(data):
            if options.border is not None:
                raise SandsawError("A .jigsaw file has its borders, so --border does not apply.")
            return parse_document(data, progress=progress)
        reading = parse_pieces(
            data,
            format=options.format,
            side_order=options.side_order,
            border=options.border,
            encoding=options.encoding,
            size=options.size,
            rotate=options.rotate,
            progress=progress,
        )
    tell_reading(reading.notices, reading.alternatives)
    return Document(reading.pieces, Path(options.file).stem.strip("-"), size=reading.size)


def _offer_border(pieces: PieceSet, finding: Finding) -> None:
    """The flag that does what the window's fix does, where an ID lies as a border would."""
    if finding.kind is Fault.NO_BORDER and finding.fixes:
        piece, side = finding.fixes[0].targets[0]
        if (value := pieces.columns[side][piece]) is not ABSENT:
            tell_reading((), [Alternative("border", str(value))])


def _with_flags(document: Document, options: Namespace) -> Document:
    if options.time_limit is not None:
        document = replace(document, time_limit=options.time_limit)
    offer = Offer(options.halves or "", options.size, options.rotate)
    return assembly.with_options(document, offer)
