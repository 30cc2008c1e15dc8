"""`sandsaw chips FILE`"""

from argparse import ArgumentParser, Namespace

from core.base.errors import SandsawError
from core.cli.common import answers, reading
from core.cli.common.terminal import progress_bar
from core.sandpile.boards.names import VertexFinder
from core.sandpile.chips import Divisor
from core.sandpile.model.edges import shown


def describe(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="chips on a graph, or - for standard input")
    add("--at", metavar="VERTEX", help="where the reduced form keeps any debt")
    add("--no-rank", action="store_true", help="leave out the rank, which can take very long")
    reading.describe_piles(parser)


def run(options: Namespace) -> None:
    answers.check_format(options, "A game")
    divisor = Divisor.of_sand(reading.read_pile(options.file, options, game=True).sand)
    names, at = divisor.graph.data.names, None
    for text in filter(None, [*(options.sink or ())[:1], options.at]):
        if (number := VertexFinder(names).by_cell(text)) is None:
            raise SandsawError(f"The graph has no vertex {shown(text)}.")
        at = names[number]
    with progress_bar("Reducing") as progress:
        reduced = divisor.reduced(at, progress=progress)
        moves = divisor.winning_moves(progress=progress)
    answer: dict[str, object] = {"degree": divisor.degree, "winnable": moves is not None}
    answer |= {"reduced": reduced.to_dict(), "moves": moves}
    if not options.no_rank:
        with progress_bar("Finding the rank") as progress:
            answer["rank"] = divisor.rank(progress=progress)
    answers.put_answer(options, answer)
