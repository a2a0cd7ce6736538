import pytest
from bs4 import BeautifulSoup

from wordgeom.workbook.markup import markdown


def parsed(source):
    return BeautifulSoup(markdown(source), "html.parser")


def formulas(page):
    return [(mark["data-tex"], mark.has_attr("data-display")) for mark in page.select("[data-tex]")]


@pytest.mark.parametrize(
    ("source", "tex", "display"),
    [
        (r"$a_1 * b_2 * c$", "a_1 * b_2 * c", False),  # not emphasis
        (r"$a<b \cap \theta$", r"a<b \cap \theta", False),
        (r"$2 \cdot 3$", r"2 \cdot 3", False),
        (r"$n = \$4$", r"n = \$4", False),
        (r"$1 \text{ if $x$}$", r"1 \text{ if $x$}", False),
        ("$$\n\\frac{1}{2}\n- x\n$$", "\n\\frac{1}{2}\n- x\n", True),  # not a list
        (r"$$p \\[2pt] q$$", r"p \\[2pt] q", True),
        (r"\begin{gather}p \\ q\end{gather}", r"\begin{gather}p \\ q\end{gather}", True),
        (r"\\(p\\)", "p", False),
        (r"\\[p\\]", "p", True),
        (r'<div class="alert">So $p^2$</div>', "p^2", False),
        ("Not `$HOME` but $p$", "p", False),
        ("```sh\necho $a\n```\n$p$", "p", False),
    ],
)
def test_a_formula_reaches_mathjax_as_typed(source, tex, display):
    assert formulas(parsed(source)) == [(tex, display)]


def test_a_bar_in_a_formula_does_not_split_a_cell():
    page = parsed("| of | is |\n|---|---|\n| $P(X|Y)$ | $3 |\n| $|v|$ | $4 |")
    assert [cell.get_text() for cell in page("td")] == ["$P(X|Y)$", "$3", "$|v|$", "$4"]
    assert formulas(page) == [("P(X|Y)", False), ("|v|", False)]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"\$5 and \$6", "$5 and $6"),
        (r"\\$5 and \\$6", "$5 and $6"),
        ("from $5 to $6", "from $5 to $6"),
        ("a $ here\n\nand $ there", "a $ here\nand $ there"),
        ("`$a$ <b>`", "$a$ <b>"),
        (r"    $a$ \$", r"$a$ \$"),
    ],
)
def test_what_is_not_a_formula_is_shown_as_typed(source, text):
    page = parsed(source)
    assert (formulas(page), page.get_text().strip()) == ([], text)


def test_dollars_in_an_address_or_a_description_stay():
    page = parsed("[a](https://example.org/$x$) ![of $y$](b.png)")
    assert (page.a["href"], page.img["alt"]) == ("https://example.org/$x$", "of $y$")


@pytest.mark.parametrize("language", ["python", "", "no-such-language"])
def test_code_keeps_its_text(language):
    page = parsed(f"```{language}\nif a < b: print('<i>')\n```")
    assert page.pre.get_text() == "if a < b: print('<i>')"
    assert bool(page.select(".k")) == (language == "python")
