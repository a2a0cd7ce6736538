"""Markdown and code as HTML."""

import re
import uuid
from functools import cache
from html import escape
from typing import Any

import mistune
import pygments
from pygments.formatters import HtmlFormatter
from pygments.lexers import TextLexer, get_lexer_by_name
from pygments.util import ClassNotFound

from wordgeom.workbook import formulas

_CODE = r"^ *(?P<fence>```+|~~~+)[^`\n]*\n.*?^ *(?P=fence)|(?P<ticks>`+)(?:(?!\n\n).)+?(?P=ticks)"
_CODE_OR_FORMULA = re.compile(
    f"(?P<code>{_CODE})|" + formulas.pattern(r"\\\\"), re.DOTALL | re.MULTILINE
)


def markdown(source: str) -> str:
    """Formulas are set aside first, so that Markdown reads nothing into their *, _ and |."""
    held: list[re.Match[str]] = []
    stamp = f"x{uuid.uuid4().hex}"

    def hold(found: re.Match[str]) -> str:
        held.append(found)
        return found["code"] or f"{stamp}{len(held) - 1}x"

    def put_back(found: re.Match[str]) -> str:
        if found["number"]:
            return formulas.marked(held[int(found["number"])])
        return re.sub(rf"{stamp}(\d+)x", lambda inner: escape(held[int(inner[1])][0]), found[0])

    # Addresses such as attachment:a.png are left for `contain` to resolve.
    renderer = _Renderer(escape=False, allow_harmful_protocols=True)
    plugins = ["strikethrough", "table", "url", "task_lists"]
    plugins += [f"mistune.plugins.table.table_in_{block}" for block in ("list", "quote")]
    render = mistune.create_markdown(renderer=renderer, plugins=plugins)
    html = str(render(_CODE_OR_FORMULA.sub(hold, source)))
    as_typed = r"<(pre|code)\b.*?</\1>|<[^<>]*>"
    return re.sub(rf"{as_typed}|{stamp}(?P<number>\d+)x", put_back, html, flags=re.DOTALL)


def code(source: str, language: str) -> str:
    spans = pygments.highlight(source, _lexer(language), HtmlFormatter(nowrap=True)).rstrip("\n")
    return f'<pre class="code" data-language="{escape(language)}"><code>{spans}</code></pre>'


@cache
def _lexer(language: str) -> Any:
    try:
        return get_lexer_by_name(language)
    except ClassNotFound:
        return TextLexer()


class _Renderer(mistune.HTMLRenderer):
    def block_code(self, source: str, info: Any = None) -> str:
        return code(source, (info or "text").split()[0])
