"""The examples in the README and the docs are run, and their links are followed."""

import doctest
import os
import re
import shlex
import subprocess
import sys

import pytest

import sandsaw
from core import assemble_puzzle, read_pieces
from core.sandpile.formats.reading import parse_pile
from tests import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


@pages_with("pycon")
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "\n".join(blocks(page, "pycon"))
    test = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert result.attempted and not result.failed


@pytest.mark.parametrize("name", sandsaw.__all__)
def test_docstring_examples(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    public, runner = getattr(sandsaw, name), doctest.DocTestRunner()
    names = {each: getattr(sandsaw, each) for each in sandsaw.__all__}
    for test in doctest.DocTestFinder().find(public, globs=names):
        runner.run(test)
    assert ">>> " in public.__doc__ and runner.tries and not runner.failures


def test_the_examples_import_the_product_by_its_name():
    assert doctest.testmod(sandsaw) == (0, 2)
    assert not [page.name for page in PAGES if "from core import" in page.read_text("utf-8")]


@pages_with("console")
def test_shell_examples(page, tmp_path):
    program = shlex.join([sys.executable, str(ROOT / "main.py")])
    examples = re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]
    assert examples
    for example in examples:
        line, _, wanted = example.partition("\n")
        found = subprocess.run(
            ["sh", "-c", f'sandsaw() {{ {program} "$@"; }}; {line}'],
            cwd=tmp_path,
            env=os.environ | {"PYTHONUTF8": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        assert found.stdout == wanted, line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text("utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            slugs = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert anchor in slugs, link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_source_paths_exist(page):
    paths = re.findall(r"`((?:core|gui|tests|resources)/[a-z_/.]+)`", page.read_text("utf-8"))
    assert [path for path in paths if not (ROOT / path).exists()] == []


@pytest.mark.filterwarnings("ignore:Read the sides in the order", "ignore:Took line 1")
@pytest.mark.parametrize("language", ["json", "js", "csv", "text"])
def test_every_piece_format_example_is_a_pair(language, tmp_path):
    examples = blocks(ROOT / "docs/reference/formats.md", language)
    assert examples
    for example in examples:
        (tmp_path / "pieces").write_text(example, "utf-8")
        rows = assemble_puzzle(read_pieces(tmp_path / "pieces"))
        assert [len(row) for row in rows] == [2]


def test_every_pile_format_example_is_the_same_pile():
    examples = re.findall(
        r"^\| (?:digit rows|(?:labelled )?table|lists) \| `(.*?)`",
        (ROOT / "docs/reference/formats.md").read_text("utf-8"),
        re.M,
    )
    piles = [parse_pile(example.replace("⏎", "\n").encode()).settle() for example in examples]
    assert list(map(str, piles)) == ["130\n121"] * 4
