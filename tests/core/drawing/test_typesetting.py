import pytest

from core.drawing import (
    Place,
    Text,
    TextBand,
    Typesetter,
    flattened,
    formula_fault,
    parts_of,
    with_formulas_marked,
)
from core.text.breaking import line_units


def placed(text, room=TextBand(40, 40)):  # noqa: B008
    block = Typesetter().block(text, room, 1)
    return list(flattened([block.group], Place(), in_pixels=False))


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("$2.50 + $3", []),
        ("$2.50+$3", []),
        ("5$+3$", []),
        ("$5 or $6, in cell $A$1", []),
        (r"$5 \times $3", []),
        (r"\$x\$", []),
        ("$x^4$ and $y$", ["x^4", "y"]),
        (r"It costs $5, so \(x\) is $ \frac12 $", ["x", r" \frac12 "]),
        (r"2$\pi$$r$ or $$a$$ or \[b\]", [r"\pi", "r", "a", "b"]),
    ],
)
def test_formulas_are_told_from_prices(text, formulas):
    assert [source for _, source in parts_of(text) if source] == formulas
    assert "".join(part for part, _ in parts_of(text)) == text


@pytest.mark.parametrize(
    "source",
    [
        r"\frac{-b \pm \sqrt{b^2-4ac}}{2a}",
        r"\begin{pmatrix}\frac12&2\\3&\sqrt{\frac{x^2}{3}}\end{pmatrix}",
        r"\left(\frac{\sqrt{x^{2}+1}}{\frac{1}{2}}\right)^{-1}",
        r"\int_0^\infty e^{-x^2}\,dx \le \sum_{n=1}^{100} n",
        r"f(x) = \begin{cases} x & x < 0 \\ 2 & x > 0 \end{cases}",
        r"a\quad b\; \overline{AB} \boxed{3} \color{red} \binom{5}{2}",
        "^{2}",
    ],
)
def test_school_formulas_are_set_as_outlines(source):
    assert not formula_fault(f"${source}$")
    assert not any(isinstance(item, Text) for item, _ in placed(f"${source}$"))


def test_a_per_cent_sign_hides_nothing():
    short, long = (Typesetter().block(x, TextBand(40, 40), 1).width for x in ("$5$", "$5% x$"))
    assert long > 2 * short


@pytest.mark.parametrize(
    "source",
    [
        r"\frac{1}",
        "x^",
        "{x",
        r"\sqr{2}",
        r"\text{你好}",
        r"\def\a{\a\a}\a",
        r"\newcommand{\a}{\a\a}\a",
        r"\sqrt{" * 40 + "x" + "}" * 40,
        r"\left(" * 20 + "x" + r"\right)" * 20,
        r"\left(\rule{1em}{99999999999em}\right)",
        r"\phantom{1" * 7 + "x" + "}" * 7,
        "x" * 200,
        "x" * 5000,
    ],
)
def test_a_wrong_or_huge_formula_is_refused_and_shows_as_it_was_typed(source):
    text = rf"\({source}\)"
    assert formula_fault(text)
    if len(text) < 300:
        assert "".join(item.text for item, _ in placed(text)) == text


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        (r"\sqrt{50}", r"$\sqrt{50}$"),
        (r"Simplify \frac{1}{2} + 3x, please", r"Simplify $\frac{1}{2} + 3x$, please"),
        (r"5 \text{square metres here}", r"$5 \text{square metres here}$"),
        (r"化简\sqrt{8}", r"化简$\sqrt{8}$"),
        (r"$x$ and x^2", r"$x$ and $x^2$"),
        (r"C:\Users\me", r"C:\Users\me"),
        ("snake_case ^_^", "snake_case ^_^"),
    ],
)
def test_bare_commands_can_be_marked(text, marked):
    assert with_formulas_marked(text) == marked


def test_lines_break_neither_before_a_comma_nor_after_a_sign():
    assert line_units("Solve 3x + 7 = 22") == ("Solve ", "3x + 7 = 22")
    assert line_units("你好，世界") == ("你", "好，", "世", "界")
    long = line_units("100x + 200y + 300z − 400 = 500 × 600")
    assert len(long) > 1 and all(unit[0] in "+−=×" for unit in long[1:])


@pytest.mark.parametrize(("first", "last", "way"), [("one", "two", 1), ("واحد", "اثنان", -1)])
def test_words_stand_around_a_formula_in_their_own_direction(first, last, way):
    (one, _), (_, middle), (other, _) = placed(f"{first} $x$ {last}")
    assert (one.text, other.text) == (first, last)
    assert way * one.centre.real < way * middle.origin.real < way * other.centre.real
