"""What makes a book of the pages: links between them, a front page, and a page of figures."""

import base64
import copy
import re
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from bs4 import BeautifulSoup, Tag

from wordgeom.workbook.page import Page

# "notebook 04", "Notebooks 05 and 06", "notebooks 01, 02 and 07"
_MENTION = re.compile(r"\b[Nn]otebooks?\s+\d\d(?:(?:,|,? and|,? or| to)\s+\d\d)*\b(?![.,]\d)")


def link_chapters(pages: Sequence[Page]) -> None:
    """Make links of each "notebook NN", and of the scorecard's rows."""
    by_number = {page.name[:2]: page for page in pages}

    def link(found: re.Match[str]) -> str:
        page = by_number.get(found[0][-2:])
        return f'<a href="{page.name}">{found[0]}</a>' if page else found[0]

    def links(found: re.Match[str]) -> str:
        return re.sub(r"(?:[Nn]otebooks?\s+)?\d\d", link, found[0])

    for page in pages:
        for text in page.body.find_all(string=_MENTION):
            if not text.PREFIX and not text.find_parent(["a", "pre", "code", "style", "svg"]):
                text.replace_with(BeautifulSoup(_MENTION.sub(links, escape(text)), "html.parser"))
        for table in page.body.select("table.scorecard"):
            columns = [heading.get_text() for heading in table.select("thead th")]
            for row in table.select("tbody tr") if "notebook" in columns else ():
                claim, number = row("td")[0], row("td")[columns.index("notebook")]
                if target := by_number.get(number.get_text().strip()):
                    scores = "#scores" if target.body.find(id="scores", recursive=False) else ""
                    for cell in (claim, number):
                        anchor = page.body.new_tag("a", href=target.name + scores)
                        anchor.extend(list(cell.contents))
                        cell.append(anchor)


def take_figures(
    pages: Sequence[Page], saved: Path
) -> tuple[list[dict[str, Any]], dict[str, bytes]]:
    """The named figures, the papers' first and in order, and the files that pages now show."""
    figures, files = [], {}
    for page in pages:
        for figure in page.body.select("figure[data-name]"):
            name, image = str(figure["data-name"]), figure.img
            kind, _, content = str(image["src"]).partition(",") if image else ("", "", "")
            if not (image and kind == "data:image/png;base64" and re.fullmatch(r"[\w-]+", name)):
                continue
            files[f"figures/{name}.png"] = base64.b64decode(content)
            if pdf := (saved / f"{name}.pdf").is_file():
                files[f"figures/{name}.pdf"] = (saved / f"{name}.pdf").read_bytes()
            figure["id"], image["src"] = name, f"figures/{name}.png"
            about = {key: str(figure.get(f"data-{key}", "")) for key in ("name", "title", "paper")}
            figures.append(about | {"page": page, "alt": image["alt"], "pdf": pdf})
            source, _, number = about["paper"].partition(", ")
            figures[-1] |= {"source": source, "number": number}

    sources = [*dict.fromkeys(figure["source"] for figure in figures if figure["source"]), ""]

    def order(figure: dict[str, Any]) -> tuple[int, str]:
        number = re.sub(r"\d+", lambda digits: digits[0].zfill(3), figure["number"])
        return sources.index(figure["source"]), number

    return sorted(figures, key=order), files


def front(pages: Sequence[Page], figures: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """What the index shows, all taken from the notebooks so that it cannot disagree with them."""
    stills = (s for page in pages for s, saved in page.explorers if saved["kind"] == "projection")
    start = next((page for page in pages if page.name.startswith("00")), None)
    cards = [
        {
            "page": page,
            "question": page.body.select_one(".prose:first-child strong"),
            "figure": next((figure for figure in figures if figure["page"] is page), None),
        }
        for page in pages
    ]
    sections = [*_section(start, "found"), *_section(start, "path")] if start else []
    return {"explorer": next(stills, None), "sections": sections, "cards": cards}


def _section(page: Page, word: str) -> list[Tag]:
    """A copy of the prose and tables under the heading that holds `word`."""
    parts: list[Tag] = []
    for part in page.body.find_all("div", recursive=False):
        if part.h2 and parts:
            break
        opens = part.h2 and word in part.h2.get_text().lower()
        if opens or (parts and ("prose" in part["class"] or part.table)):
            parts.append(copy.copy(part))
    if parts and (last := parts[-1].select_one(":scope > p:last-child")) and last.text[-1:] == ":":
        last.decompose()  # it led into code, which is not copied
    for link in (link for part in parts for link in part.select('a[href^="#"]')):
        link["href"] = f"{quote(page.name)}{link['href']}"
    return parts
