"""One notebook as the body of a page, with every picture inside it."""

import base64
import mimetypes
from collections.abc import Collection
from dataclasses import dataclass
from html import escape
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from nbconvert.filters.ansi import strip_ansi
from nbformat import NotebookNode

from wordgeom.plots.picture import FRAMES_MIME
from wordgeom.workbook import markup
from wordgeom.workbook.notebooks import WIDGET_MIME, read_notebook, title

_IMAGES = ("image/png", "image/jpeg", "image/gif", "image/svg+xml")
_NEEDS_JUPYTER = '<p class="note">This output is interactive. It shows only in Jupyter.</p>'


@dataclass(frozen=True)
class Page:
    name: str  # of the HTML file
    title: str
    body: BeautifulSoup


def render(path: Path, siblings: Collection[Path] = ()) -> Page:
    """The page for a notebook. Its links to `siblings` lead to their pages."""
    notebook = read_notebook(path)
    language = notebook.metadata.get("language_info", {}).get("name", "python")
    body = BeautifulSoup("", "html.parser")
    for number, cell in enumerate(notebook.cells):
        if cell.cell_type == "markdown":
            parts = [("prose", markup.markdown(cell.source))]
        elif cell.cell_type == "code" and cell.source.strip():
            source = markup.code(cell.source, "ipython3" if language == "python" else language)
            parts = [("input", source)]
            parts += [("output", _output(o, f"s{number}-{i}")) for i, o in enumerate(cell.outputs)]
        else:
            continue
        for kind, html in parts:
            # Parsed part by part, so that a tag left open cannot swallow the rest of the page.
            part = body.new_tag("div", attrs={"class": kind})
            part.append(BeautifulSoup(html, "html.parser"))
            for image in part("img"):
                _embed(image, path.parent, cell.get("attachments", {}))
            body.append(part)
    for tag in body(["script", "iframe", "object", "embed", "link", "meta", "base", "style"]):
        if tag.name != "style" or tag.has_attr("scoped"):  # pandas's, which is not really scoped
            tag.decompose()
    for link in body("a", href=True):
        _relink(link, path.parent, siblings)
    for table in body("table"):
        _fit(table.wrap(body.new_tag("div", attrs={"class": "table", "tabindex": "0"})))
    for heading in body(["h1", "h2", "h3", "h4"]):
        heading["id"] = heading.get("id") or heading.get_text().strip().replace(" ", "-")
    name = body.h1.get_text() if body.h1 else title(notebook, path)
    return Page(f"{path.stem}.html", name, body)


def _output(output: NotebookNode, name: str) -> str:
    if output.output_type == "stream":
        return _printed(output.text)
    if output.output_type == "error":
        return _printed("\n".join(output.traceback))
    data = output.data
    html = data.get("text/html", "")
    if html and "<script" not in html:
        return html
    if "text/markdown" in data:
        return markup.markdown(data["text/markdown"])
    if "text/latex" in data:
        return markup.markdown(data["text/latex"])
    for mime in _IMAGES:
        if mime in data:
            return _figure(output, mime, name)
    if html or WIDGET_MIME in data:
        return _NEEDS_JUPYTER
    return _printed(data.get("text/plain", ""))


def _figure(output: NotebookNode, mime: str, name: str) -> str:
    stored, about = output.data[mime].strip(), output.metadata.get(mime, {})
    alt, width = about.get("alt") or output.data.get("text/plain", ""), about.get("width", "")
    kind = "paper" if output.metadata.get("wordgeom", {}).get("paper") else "ours"
    figure = f'<figure class="{kind}">{_image(_data_url(mime, stored), alt, width)}</figure>'
    frames = output.data.get(FRAMES_MIME, {}).get("frames", [])
    pictures = [frame["png"] for frame in frames]
    if stored in pictures:  # open where the explorer does
        return _steps(frames, pictures.index(stored), name, alt, width)
    return figure + (_steps(frames, 0, name, alt, width) if frames else "")


def _printed(text: str) -> str:
    # A progress bar redraws its line after a carriage return; the last drawing is what was seen.
    lines = (line.rstrip("\r").rpartition("\r")[2] for line in strip_ansi(text).split("\n"))
    return "<pre><samp>" + escape("\n".join(lines).rstrip("\n")) + "</samp></pre>"


def _image(source: str, alt: str, width: object) -> str:
    size = f' width="{escape(str(width))}"' if width else ""
    return f'<img src="{escape(source)}" alt="{escape(alt)}"{size}>'


def _data_url(mime: str, stored: str) -> str:
    """An image as a notebook stores it: SVG as text, the others in base 64."""
    if stored.lstrip().startswith("<"):
        stored = base64.b64encode(stored.encode()).decode()
    return f"data:{mime};base64,{''.join(stored.split())}"


def _steps(frames: list[dict[str, str]], chosen: int, name: str, alt: str, width: object) -> str:
    """Frames behind radio buttons: the style sheet shows the chosen one, with no script."""
    parts = []
    for i, frame in enumerate(frames):
        back, forward = (f"{name}-{(i + step) % len(frames)}" for step in (-1, 1))
        parts.append(
            f'<input type="radio" name="{name}" id="{name}-{i}" aria-label="Step {i + 1}"'
            f"{' checked' if i == chosen else ''}>"
            f'<figure class="frame">'
            f"{_image(_data_url('image/png', frame['png']), frame['caption'], width)}"
            f'<figcaption><label for="{back}">← Back</label>'
            f"<span><b>{i + 1} of {len(frames)}</b> {escape(frame['caption'])}</span>"
            f'<label for="{forward}">Next →</label></figcaption></figure>'
        )
    group = f'role="radiogroup" aria-label="{escape(alt)}" style="--count: {len(frames)}"'
    return f'<div class="steps" {group}>{"".join(parts)}</div>'


def _embed(image: Tag, folder: Path, attachments: dict[str, dict[str, str]]) -> None:
    """Put an attached or local picture into the page. One from the web becomes a link."""
    source = str(image.get("src", ""))
    if source.startswith("data:"):
        return
    address = urlsplit(source)
    name = unquote(address.path)
    mime = mimetypes.guess_type(name)[0] or ""
    if address.scheme == "attachment" and attachments.get(name):
        image["src"] = _data_url(*next(iter(attachments[name].items())))
    elif not address.netloc and mime.startswith("image/") and (folder / name).is_file():
        image["src"] = _data_url(mime, base64.b64encode((folder / name).read_bytes()).decode())
    else:
        label = f"[Picture: {image.get('alt') or name}]"
        image.name, image.attrs, image.can_be_empty_element = "a", {"href": source}, False
        image.string = label


def _relink(link: Tag, folder: Path, siblings: Collection[Path]) -> None:
    """Point a link at a sibling's page. A link to a file that is not sent along becomes text."""
    address = urlsplit(str(link["href"]))
    if address.scheme in ("http", "https", "mailto") or not (address.scheme or address.path):
        return
    target = (folder / unquote(address.path)).resolve()
    if target in siblings:
        link["href"] = f"{target.stem}.html" + (f"#{address.fragment}" if address.fragment else "")
    else:
        link.unwrap()


def _fit(table: Tag) -> None:
    """Set a table's columns of words to the left, and let its sentences wrap."""
    rows = [row(["td", "th"], recursive=False) for row in table("tr")]
    if len({len(row) for row in rows}) != 1:
        return  # merged cells: there are no plain columns to speak of
    for column in zip(*rows, strict=True):
        texts = [cell.get_text().strip() for cell in column[1:]]
        if any(text.lstrip("([")[:1].isalpha() and text != "NaN" for text in texts):
            for cell in column:
                cell["class"] = "sentence" if max(map(len, texts)) > 24 else "word"
