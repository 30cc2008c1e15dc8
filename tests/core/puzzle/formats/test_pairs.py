"""Headers, columns, Anki's exports, and workbooks as they are shown."""

import io
from datetime import datetime, time, timedelta

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from core.base.errors import SandsawError
from core.puzzle.formats.pairs import looks_like_pairs, parse_pairs
from core.sandpile.formats.reading import parse_pile
from core.text.number_formats import formatted
from tests.reading import offered
from tests.workbooks import ods, xlsx, zipped

WORDS = (("Hund", "dog"), ("Katze", "cat"))
DECK = "No,Deutsch,Kind,Englisch\n7,Hund,noun,dog\n9,Katze,noun,cat"


def saved(rows, change=lambda sheet: None):
    book, stream = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(stream)
    return stream.getvalue()


def test_a_first_row_that_was_judged_is_told_and_can_be_taken_otherwise():
    for first, is_header in [("German,English", True), ("Tier,animal", False)]:
        text = f"{first}\nHund,dog\nKatze,cat"
        listed = parse_pairs(text)
        assert (listed.header, len(listed.pairs), offered(listed)) == (
            is_header,
            3 - is_header,
            ["header"],
        )
        assert parse_pairs(text, header=True)[:2] == (WORDS, ())
        assert len(parse_pairs(text, header=False).pairs) == 3
    assert parse_pairs("Question,Answer\nHund,dog", header=False).pairs[0] == ("Question", "Answer")


@pytest.mark.parametrize("columns", ["2,4", "B,D", "deutsch, Englisch"])
def test_columns_are_chosen_by_number_letter_or_heading(columns):
    assert parse_pairs(DECK, header=True, columns=columns).pairs == WORDS


@pytest.mark.parametrize("columns", ["1", "1,1", "1,9", "a,", "x,y"])
def test_columns_that_are_not_there(columns):
    with pytest.raises(SandsawError):
        parse_pairs(DECK, columns=columns)


@pytest.mark.parametrize("text", ["Hund\tdog\tnoun\nKatze\tcat", "Hund,dog,noun\nKatze,cat,"])
def test_further_columns_are_named(text):
    listed = parse_pairs(text, header=False)
    assert (listed.pairs, offered(listed)) == (WORDS, ["columns"])


def test_a_long_deck_gives_its_first_pairs():
    listed = parse_pairs("".join(f"q{n}\ta{n}\n" for n in range(5000)), header=False)
    assert (len(listed.pairs), "line 2001" in listed.notices[0]) == (2000, True)


@pytest.mark.parametrize(
    "text",
    [
        "#separator:Semicolon\n#html:true\n#deck column:1\nA;<i>Hund</i>;dog<br>\nA;Katze;cat",
        "#separator:comma\n#columns:Note,Back,Front\nx,dog,Hund\nx,cat,Katze",
        'Hund[sound:a.mp3]\t<div>dog</div>\nKatze&nbsp;\t"cat<img src=""a.png"">"',
        "Hund<br>;dog<style>p {}</style>\n<b>Katze</b>;cat",
        "```\n#separator:tab\n#Deck column:1\nA;Hund;dog\nA;Katze;cat\n```",
        "# week 3\nHund,dog\nKatze,cat",
    ],
)
def test_a_deck(text):
    assert parse_pairs(text).pairs == WORDS
    assert looks_like_pairs(text)


def test_what_only_looks_like_markup_stays():
    assert parse_pairs("#html:false\n<b>\tbold").pairs == (("<b>", "bold"),)
    assert parse_pairs("a<b,b>a\n# of sides,4").pairs == (("a<b", "b>a"), ("# of sides", "4"))
    assert parse_pairs("#html:true\nx<sup>2</sup> &lt; 1\tH<sub>2</sub>O").pairs == (
        ("x² < 1", "H₂O"),
    )


def test_a_workbook_with_a_title_and_numbers():
    listed = parse_pairs(saved([["Week 3"], ["Question", "Answer"], ["7 × 8", 56], ["¾", 0.75]]))
    assert (listed.title, listed.pairs) == ("Week 3", (("7 × 8", "56"), ("¾", "0.75")))


@pytest.mark.parametrize("book", [xlsx, ods])
def test_a_workbook_with_no_formats_at_all(book):
    assert parse_pairs(book({"Words": [*WORDS, ("½", 0.5)]})).pairs == (*WORDS, ("½", "0.5"))


def test_merged_cells_fill_their_rows_and_hidden_columns_are_left_out():
    def change(sheet):
        sheet.merge_cells("C1:C2")
        sheet.column_dimensions["B"].hidden = True

    listed = parse_pairs(saved([["4!", "x", 24], ["3 × 8", "y"]], change), header=False)
    assert listed.pairs == (("4!", "24"), ("3 × 8", "24"))
    assert "column B" in listed.notices[0]


def test_merged_cells_in_an_ods():
    row = "<table-row><table-cell><p>{}</p></table-cell>{}</table-row>".format
    rows = row("4!", '<table-cell number-rows-spanned="2"><p>24</p></table-cell>')
    rows += row("3 × 8", "<covered-table-cell/>")
    data = zipped({"content.xml": f"<document><table>{rows}</table></document>"})
    assert parse_pairs(data).pairs == (("4!", "24"), ("3 × 8", "24"))


def test_a_format_that_cannot_be_followed_names_its_cell():
    def change(sheet):
        sheet["B1"].number_format = '[>1]"many";0'

    raised = CellRichText("e", TextBlock(InlineFont(vertAlign="superscript"), "π"))
    listed = parse_pairs(saved([["a", 2.5], ["b", raised]], change), header=False)
    assert listed.pairs == (("a", "2.5"), ("b", "e^(π)"))
    assert "B1" in listed.notices[0] and "B2" in listed.notices[0]


def test_a_pile_keeps_its_values_whatever_is_shown():
    def change(sheet):
        sheet["A1"].number_format = "0%"
        sheet.row_dimensions[2].hidden = True

    assert str(parse_pile(saved([[1, 2], [3, 0]], change)).settle()) == "12\n30"


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (0.125, "0.0%", "12.5%"),
        (2.675, "0.00", "2.68"),
        (0.5, "#.##", ".5"),
        (-1234.5, "#,##0.00_);[Red](#,##0.00)", "(1,234.50)"),
        (-3, '"£"0.00', "-£3.00"),
        (2.5, "#,##0.00\\ [$€-407]", "2.50 €"),
        (12, '0" cm"', "12 cm"),
        (1.75, "# ?/?", "1 3/4"),
        (1.75, "?/?", "7/4"),
        (0.5, "# ?/8", "4/8"),
        (3, "# ??/??", "3"),
        (0.000123, "0.00E+00", "1.23E-04"),
        (99999, "0.0E+00", "1.0E+05"),
        (True, "General", "TRUE"),
        ("007", "0.00", "007"),
        (time(15, 5), "h:mm AM/PM", "3:05 PM"),
        (timedelta(hours=26, seconds=7), "[h]:mm:ss", "26:00:07"),
        (datetime(1966, 7, 30), "d mmmm yyyy", "30 July 1966"),
        (datetime(1966, 7, 30), "dd/mm/yy", "30/07/66"),
        (datetime(1966, 7, 30), "mm-dd-yy", None),
        (5551234, "000-0000", None),
    ],
)
def test_number_formats(value, code, shown):
    assert formatted(value, code) == shown
