"""Damaged lists, decks and workbooks for the reader of pairs: python -m tests.fuzz.pairs"""

from zipfile import ZipFile

from core.puzzle.formats.pairs import looks_like_pairs, parse_pairs
from core.text.number_formats import formatted
from tests import DATA
from tests.fuzz.harness import fuzz, mutated
from tests.workbooks import zipped

PUBLIC = DATA / "public"
_CODES = [b"0.0%", b"# ?/?", b"#,##0.00_);[Red](0)", b"[h]:mm AM/PM", b'0.0E+00" m"', b"[$x-4]0;;@"]


def damaged_workbook(chance):
    with ZipFile(chance.choice(sorted(PUBLIC.glob("formatted.*")))) as book:
        members = {name: book.read(name) for name in book.namelist()}
    name = chance.choice([x for x in members if x.endswith(("sheet1.xml", "tent.xml", "les.xml"))])
    return zipped(members | {name: mutated([members[name]], chance)})


def check(data, code, value, **options):
    formatted(value, code)
    looks_like_pairs(data)
    parse_pairs(data, **options)


def cases(chance):
    corpus = [x.read_bytes() for x in sorted([*PUBLIC.glob("anki-*"), *PUBLIC.glob("*.csv")])]
    choices = {
        "header": [True, False, None, None],
        "columns": ["1,2", "c,a", *[None] * 8],
        "value": [0, -2.5, 1e300, 1e-300, 1 / 3, "a", float("inf")],
    }
    while True:
        data = damaged_workbook(chance) if chance.random() < 0.1 else mutated(corpus, chance)
        code = mutated(_CODES, chance)[:255].decode(errors="ignore")
        yield data, {"code": code, **{key: chance.choice(each) for key, each in choices.items()}}


if __name__ == "__main__":
    fuzz(check, cases)
