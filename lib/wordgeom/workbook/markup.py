"""Markdown, formulas and code as HTML that needs no script and no font from the network."""

import html
import re
from typing import Any
from xml.etree.ElementTree import Element, tostring

import mistune
import pygments
from latex2mathml.converter import convert_to_element
from nbconvert.filters.markdown_mistune import MarkdownWithMath
from pygments.formatters import HtmlFormatter
from pygments.lexers import TextLexer, get_lexer_by_name
from pygments.util import ClassNotFound

_FUNCTIONS = {"sin", "cos", "tan", "arcsin", "arccos", "arctan", "exp", "log", "ln", "det", "dim"}


def markdown(source: str) -> str:
    # Addresses such as attachment:a.png are left for `page` to resolve.
    return MarkdownWithMath(_Renderer(escape=False, allow_harmful_protocols=True)).render(source)


def code(source: str, language: str) -> str:
    try:
        lexer = get_lexer_by_name(language)
    except ClassNotFound:
        lexer = TextLexer()
    spans = pygments.highlight(source, lexer, HtmlFormatter(nowrap=True)).rstrip("\n")
    return f'<pre class="code"><code>{spans}</code></pre>'


def formula(latex: str, display: str = "inline") -> str:
    """LaTeX as MathML, which browsers set by themselves. What is not LaTeX is shown as typed."""
    try:
        # The converter lines up the starred form only, and numbers the rows of the plain one.
        math = convert_to_element(re.sub(r"\{align(ed)?\}", "{align*}", latex), display=display)
    except Exception:  # its errors share no base class
        return f'<code class="latex">{html.escape(f"${latex}$")}</code>'
    for element in math.iter():
        _suit_browsers(element)
    math.attrib = {"display": display, "alttext": " ".join(latex.split())}
    markup = tostring(math, encoding="unicode", short_empty_elements=False)
    return f'<span class="formula">{markup}</span>' if display == "block" else markup


def _suit_browsers(parent: Element) -> None:
    """Ask for TeX's spacing, which browsers do not supply."""
    before = None
    for element in parent:
        tag, text = element.tag, html.unescape(element.text or "")
        element.text = text
        opens = before is None or (before.tag == "mo" and before.text in list("=≈<>≤≥(,["))
        tight = text in list("|‖∥/") or (opens and text in list("−,"))  # as in −1 and 32{,}000
        if tag == "mtext":
            element.text = re.sub(r"\\([%&#_$])", r"\1", text)
        elif tag in ("mi", "mo") and text in _FUNCTIONS:
            element.tag = "mo"
            element.attrib = {"lspace": "0" if opens else "0.17em", "rspace": "0.17em"}
        elif tag == "mo" and tight and element.get("stretchy") != "true":
            element.attrib |= {"lspace": "0", "rspace": "0", "stretchy": "false"}
        before = element
    if parent.tag == "msup" and parent[-1].text in list("′″"):
        parent.tag = "mrow"  # the glyph is raised already


class _Renderer(mistune.HTMLRenderer):
    def block_code(self, source: str, info: Any = None) -> str:
        return code(source, (info or "text").split()[0])

    def inline_math(self, body: str) -> str:
        return formula(body)

    def block_math(self, body: str) -> str:
        return formula(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        if name.rstrip("*") != "equation":
            body = rf"\begin{{{name}}}{body}\end{{{name}}}"
        return formula(body, "block")
