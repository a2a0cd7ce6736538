"""Finding the formulas in a text, as JupyterLab does, and having MathJax set them."""

import json
import re
from html import escape

from bs4 import BeautifulSoup, Tag

from wordgeom.workbook import runtime


def pattern(slash: str) -> str:
    r"""A formula, or an escaped dollar. Markdown writes \( with two backslashes, HTML with one."""
    return (
        r"(?P<dollar>\\\\?\$)"
        r"|\$\$(?P<display>.+?)\$\$"
        r"|(?P<environment>\\begin\{(?P<name>[A-Za-z]+\*?)\}.*?\\end\{(?P=name)\})"
        rf"|{slash}\[(?P<brackets>.+?){slash}\]"
        rf"|{slash}\((?P<parentheses>.+?){slash}\)"
        r"|\$(?!\d[^$\\]*(?:\$\d|\s\$\S))"  # "$5 to $10" and "$5 if $x$" hold prices
        r"(?P<inline>(?:\\text\w*\{[^{}]*\}|\\.|(?!\n\s*\n)[^$`])++)\$"
    )


def marked(found: re.Match[str]) -> str:
    """What `pattern` found, as HTML for `typeset`. Until then, it reads as it was typed."""
    if found["dollar"]:
        return "$"
    kinds = ("display", "environment", "brackets", "parentheses", "inline")
    kind = next(kind for kind in kinds if found[kind])
    display = " data-display" if kind in kinds[:3] else ""
    return f'<code data-tex="{escape(found[kind])}"{display}>{escape(found[0])}</code>'


def mark(text: str) -> str:
    """Plain text as HTML, with its formulas marked."""
    parts, end = [], 0
    for found in re.finditer(pattern(r"\\"), text, re.DOTALL):
        parts += [escape(text[end : found.start()]), marked(found)]
        end = found.end()
    return "".join(parts) + escape(text[end:])


def mark_within(html: Tag) -> None:
    """Mark the formulas in an output's HTML."""
    for text in html.find_all(string=re.compile(r"[$\\]")):
        left_alone = any(
            parent.name in ("pre", "code", "style", "script", "textarea", "svg", "math")
            or {"tex2jax_ignore", "mathjax_ignore"} & set(parent.get_attribute_list("class"))
            for parent in text.parents
        )
        if not left_alone and not text.PREFIX:
            text.replace_with(BeautifulSoup(mark(text), "html.parser"))


def typeset(page: Tag) -> list[str]:
    """Set a page's marked formulas, in order, so that macros carry on. Returns the faulty ones."""
    marks = page.find_all("code", attrs={"data-tex": True})
    if not marks:
        return []
    wanted = json.dumps([(mark["data-tex"], mark.has_attr("data-display")) for mark in marks])
    answer = runtime.run("node", runtime.SCRIPTS / "typeset.cjs", runtime.mathjax(), given=wanted)
    faulty = []
    for mark, html in zip(marks, json.loads(answer), strict=True):
        if not html or "<merror" in html or '<mtext mathcolor="red">\\' in html:
            faulty.append(mark.get_text())
        if html and "<merror" not in html:
            mark.replace_with(BeautifulSoup(html, "html.parser"))
    return faulty
