from dataclasses import replace

from core.puzzle.assembly.documents import solve_document
from core.puzzle.making.cutting import cut
from core.puzzle.making.new_puzzle import new_document
from core.puzzle.model.solution import SolveStatus

SHUFFLED_ROWS = ((0, 1, 2), (3, 4, 5), (6, 7, 8))


def test_a_check_comes_before_the_known_solution_and_that_before_solving():
    document = new_document((3, 3), seed=1, labels=1, title="Puzzle")
    document = replace(document, pieces=replace(document.pieces, rows=SHUFFLED_ROWS))
    checked = solve_document(document, check=True)
    assert (checked.outcome, checked.layout.rows) == (SolveStatus.FAULTY, SHUFFLED_ROWS)
    known = solve_document(document)
    assert (known.layout, known.notices) == (document.cut_from, ())
    assert "laid afresh" in solve_document(replace(document, cut_from=None)).notices[0]


def test_a_new_document_keeps_its_answer_only_where_assembling_might_not_find_it():
    layout = cut(3, 2, seed=1).layout
    plain = new_document((3, 2), seed=1, title="Puzzle")
    assert (plain.name, plain.size, plain.known_solution) == ("Puzzle 3×2", (3, 2), None)
    assert solve_document(plain).layout == layout
    pictured = new_document((3, 2), seed=1, title="Cat", image=(b"", (30, 20)))
    assert (pictured.cut_from, pictured.known_solution.layout) == (None, layout)
