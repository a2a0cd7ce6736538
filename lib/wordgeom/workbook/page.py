"""One notebook as the body of a page, with every picture inside it."""

import json
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode

from wordgeom.workbook import formulas, markup, outputs
from wordgeom.workbook.contain import contain, disarm
from wordgeom.workbook.notebooks import read_notebook, title
from wordgeom.workbook.runtime import Unavailable

_WIDGET_STATE = "application/vnd.jupyter.widget-state+json"


@dataclass(frozen=True)
class Page:
    source: Path
    title: str
    body: BeautifulSoup
    explorers: list[tuple[Tag, dict[str, Any]]]  # each still, and what the notebook saved with it
    lost: list[str]  # what could not be carried over

    @property
    def name(self) -> str:
        return f"{self.source.stem}.html"


def render(path: Path, siblings: Collection[Path] = ()) -> Page:
    """The page for a notebook. Its links to `siblings` lead to their pages."""
    notebook = read_notebook(path)
    body, lost = BeautifulSoup("", "html.parser"), []
    for number, cell in enumerate(notebook.cells, 1):
        for i, (kind, html) in enumerate(_parts(cell, notebook)):
            # Parsed part by part, so that a tag left open cannot swallow the rest of the page.
            part = body.new_tag("div", attrs={"class": kind, "data-part": f"{number}.{i}"})
            part.append(BeautifulSoup(html, "html.parser"))
            contain(part, path.parent, cell.get("attachments", {}))
            lost += [
                f"cell {number}: {note['data-missing']}"
                for note in part.select(".missing[data-missing]")
            ]
            if i == 0 and "scoring" in cell.metadata.get("tags", []):
                part["id"] = "scores"
            body.append(part)
    _name_headings(body)
    name = str(body.h1["data-title"]) if body.h1 else title(notebook, path)
    try:
        faulty = formulas.typeset(body)
        lost += [f"MathJax cannot set all of {' '.join(tex.split())[:80]}" for tex in faulty]
    except Unavailable as error:
        lost.append(f"formulas are shown as TeX, because {error}")
    disarm(body, path.parent, siblings)
    # What was saved can hold a reader's labels, so it does not stay in the markup.
    stills = body.select(".explorer[data-saved]")
    explorers = [(still, json.loads(str(still.attrs.pop("data-saved")))) for still in stills]
    for number, still in enumerate(stills, 1):
        still["id"] = f"explorer-{number}"
        still.insert(0, body.new_tag("p", attrs={"class": "status", "role": "status"}))
        leave_still(still, "with scripts on, it comes to life")
    return Page(path, name, body, explorers, lost)


def leave_still(explorer: Tag, why: str) -> None:
    explorer("p")[0].string = f"This is a still: {why}."


def _parts(cell: NotebookNode, notebook: NotebookNode) -> Iterator[tuple[str, str]]:
    """The class and the HTML of a cell's source, and of each of its outputs."""
    tags, hidden = cell.metadata.get("tags", []), cell.metadata.get("jupyter", {})
    widgets = notebook.metadata.get("widgets", {}).get(_WIDGET_STATE, {}).get("state", {})
    if cell.cell_type == "markdown":
        kind = "prose caption" if "caption" in tags else "prose"
        html, label = _with_answers(markup.markdown(cell.source), cell), "Text"
    elif cell.cell_type == "code":
        language = notebook.metadata.get("language_info", {}).get("name", "python")
        html = markup.code(cell.source, "ipython3" if language == "python" else language)
        kind, label = "input", "How these claims are scored" if "scoring" in tags else "Code"
    else:
        kind, html, label = "raw", outputs.printed(cell.source), "Text"
    if cell.source.strip():
        yield kind, _folded(label, html) if hidden.get("source_hidden") else html
    shown = outputs.shown(cell.get("outputs", []), widgets)
    if shown and (hidden.get("outputs_hidden") or cell.metadata.get("collapsed")):
        shown = [_folded("Output", "".join(shown))]
    yield from (("output", html) for html in shown)


def _with_answers(html: str, cell: NotebookNode) -> str:
    """Under each block of a solution, what it showed when `reproduce` ran it."""
    if not (answers := cell.metadata.get("wordgeom", {}).get("outputs")):
        return html
    soup = BeautifulSoup(html, "html.parser")
    for block, answer in zip(soup.select("pre[data-language=python]"), answers, strict=False):
        shown = "".join(f'<div class="output">{h}</div>' for h in outputs.shown(answer, {}))
        block.insert_after(BeautifulSoup(shown, "html.parser"))
    return str(soup)


def _folded(label: str, html: str) -> str:
    return f'<details class="folded"><summary>{escape(label)}</summary>{html}</details>'


def _name_headings(body: Tag) -> None:
    """Give each heading the id that JupyterLab gives it, so that links to it work."""
    taken: set[str] = set()
    for heading in body(re.compile("^h[1-6]$")):
        heading["data-title"] = words = heading.get_text().strip()
        name = str(heading.get("id") or words.replace(" ", "-"))
        heading["id"] = f"{name}-{len(taken)}" if name in taken else name
        taken.add(str(heading["id"]))
