import pytest
from bs4 import BeautifulSoup

from wordgeom.workbook.markup import markdown


def parsed(source):
    return BeautifulSoup(markdown(source), "html.parser")


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"$a_1 * b_2 * c$", "a1*b2*c"),  # not emphasis
        (r"$a<b \cap \theta$", "a<b∩θ"),
        (r"$\text{<b>95\%</b>}$", "<b>95%</b>"),
        ("$$\n\\frac{1}{2}\n- x\n$$", "12−x"),  # not a list
        (r"\begin{equation}x=1\end{equation}", "x=1"),
    ],
)
def test_a_formula_becomes_mathml(source, text):
    [math] = parsed(source)("math")
    assert math.get_text().replace("∗", "*") == text


def test_aligned_equations_become_rows():
    math = parsed(r"$$\begin{aligned} a &= 1 \\ b &= 2 \end{aligned}$$").math
    assert [[cell.get_text() for cell in row("mtd")] for row in math("mtr")] == [
        ["a", "=1"],
        ["b", "=2"],
    ]


@pytest.mark.parametrize(
    ("source", "text"),
    [("$x^{$", "$x^{$"), (r"\$5 and \$6", "$5 and $6"), ("`$a$ <b>`", "$a$ <b>")],
)
def test_what_is_not_a_formula_is_shown_as_typed(source, text):
    page = parsed(source)
    assert (page.math, page.get_text().strip()) == (None, text)


@pytest.mark.parametrize("language", ["python", "", "no-such-language"])
def test_code_keeps_its_text(language):
    page = parsed(f"```{language}\nif a < b: print('<i>')\n```")
    assert page.pre.get_text() == "if a < b: print('<i>')"
    assert bool(page.select(".k")) == (language == "python")
