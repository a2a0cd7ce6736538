"""A cell's outputs as HTML: what JupyterLab showed, or a note of what a page cannot show."""

import base64
import json
import re
from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

from bs4 import BeautifulSoup
from nbconvert.filters.ansi import ansi2html

from wordgeom.explore.session import MIME as EXPLORER_MIME
from wordgeom.workbook import formulas, markup
from wordgeom.workbook.notebooks import WIDGET_MIME

Json = Mapping[str, Any]
_IMAGES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp", "image/bmp")
_INTERACTIVE = {
    "plotly": "A Plotly chart",
    "vega": "A Vega chart",
    "bokeh": "A Bokeh chart",
    "javascript": "An output made by JavaScript",
    "pdf": "A PDF",
}


def shown(outputs: Iterable[Json], widgets: Json) -> list[str]:
    """The HTML of each output that shows anything. `widgets` is their saved state, if any."""
    joined: list[Json] = []
    for output in outputs:
        before = joined[-1] if joined else {}
        if "text" in output and before.get("name") == output["name"]:
            output = {**output, "text": joined.pop()["text"] + output["text"]}
        elif EXPLORER_MIME in output.get("data", {}) and WIDGET_MIME in before.get("data", {}):
            joined.pop()  # an explorer's still stands in for its widget
        joined.append(output)
    return [html for output in joined if (html := _output(output, widgets))]


def missing(what: str, why: str = "It shows only in Jupyter.") -> str:
    """A note for the reader. The command, too, names each thing that has one."""
    return f'<span class="missing" data-missing="{escape(what)}">{escape(what)}. {why}</span>'


def data_url(mime: str, stored: str) -> str:
    """An image as a notebook stores it: SVG as text, the others in base 64."""
    if stored.lstrip().startswith("<"):
        stored = base64.b64encode(stored.encode()).decode()
    return f"data:{mime};base64,{''.join(stored.split())}"


def printed(text: str, kind: str = "") -> str:
    # A progress bar redraws its line after a carriage return; the last drawing is what was seen.
    text = re.sub(r"\x1b\[[0-9;?]*[A-HJKhl]", "", text)
    lines = (line.rstrip("\r").rpartition("\r")[2] for line in text.split("\n"))
    text = "\n".join(lines).rstrip("\n")
    return f'<pre class="{escape(kind)}"><samp>{ansi2html(text)}</samp></pre>' if text else ""


def _output(output: Json, widgets: Json) -> str:
    if output["output_type"] == "stream":
        return printed(output["text"], output["name"])
    if output["output_type"] == "error":
        lines = output["traceback"] or [f"{output['ename']}: {output['evalue']}"]
        return printed("\n".join(lines), "stderr")
    data = output["data"]
    if EXPLORER_MIME in data:
        still = BeautifulSoup(data.get("text/html", ""), "html.parser")
        for style in still("style"):
            style.decompose()
        saved = escape(json.dumps(data[EXPLORER_MIME]))
        return f'<div class="explorer" data-saved="{saved}">{still}</div>'
    image = next((mime for mime in _IMAGES if mime in data), None)
    if WIDGET_MIME in data and not image:
        return _widget(data[WIDGET_MIME].get("model_id"), widgets)
    needs = next((what for key, what in _INTERACTIVE.items() if key in " ".join(data)), "")
    html = data.get("text/html", "")
    if html and not (image and re.search("<script|<iframe", html)):
        return _html(html, needs)
    if "text/markdown" in data:
        return markup.markdown(data["text/markdown"])
    if "text/latex" in data:
        return f"<p>{formulas.mark(data['text/latex'])}</p>"
    if image:
        return _figure(output, image)
    if needs:
        return missing(needs)
    for mime in ("application/json", "application/geo+json"):
        if mime in data:
            return markup.code(json.dumps(data[mime], indent=2, ensure_ascii=False), "json")
    if data and "text/plain" not in data:
        return missing(f"An output of the type {next(iter(data))}")
    return printed(data.get("text/plain", ""))


def _html(html: str, needs: str) -> str:
    soup = BeautifulSoup(html, "html.parser")
    if not soup.script:
        formulas.mark_within(soup)
        return str(soup)
    if needs or not (soup.get_text().strip() or soup.select("img, svg, video, audio")):
        return missing(needs or _INTERACTIVE["javascript"])
    return html + missing("This output's script", "A page does not run it.")


def _figure(output: Json, mime: str) -> str:
    metadata = output.get("metadata", {})
    about = metadata.get(mime, {})
    attributes = {
        "src": data_url(mime, output["data"][mime]),
        "alt": about.get("alt") or output["data"].get("text/plain", ""),
        "width": about.get("width"),
        "height": about.get("height"),
        "class": metadata.get("needs_background") == "dark" and "on-dark",
    }
    named = {f"data-{key}": value for key, value in metadata.get("wordgeom", {}).items()}
    return f"<figure{_attributes(named)}><img{_attributes(attributes)}></figure>"


def _widget(identity: object, widgets: Json) -> str:
    """What a widget displayed, if the notebook was saved with its widgets' state."""
    model = widgets.get(str(identity))
    if not isinstance(model, Mapping):
        return missing("A widget")
    name, state = model.get("model_name", "").removesuffix("Model"), model.get("state", {})
    if name == "Output":
        return "".join(shown(state.get("outputs", []), widgets))
    if "children" in state:
        children = (child.removeprefix("IPY_MODEL_") for child in state["children"])
        return "".join(_widget(child, widgets) for child in children)
    if name in ("HTML", "HTMLMath"):
        return f"<div>{_html(state.get('value', ''), '')}</div>"
    if name == "Label":
        return f"<p>{escape(state.get('value', ''))}</p>"
    value = state.get("value") if "Slider" in name else None
    about = [state.get("description"), None if value is None else f"at {value}"]
    return missing(f"A widget ({', '.join(filter(None, [name, *about]))})")


def _attributes(values: Json) -> str:
    return "".join(f' {escape(k)}="{escape(str(v))}"' for k, v in values.items() if v or k == "alt")
