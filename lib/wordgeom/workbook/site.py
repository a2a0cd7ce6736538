"""The workbook as a static site, and any notebook as one file to send on."""

import base64
import io
from pathlib import Path

import jinja2
from PIL import Image

from wordgeom.files import PathLike
from wordgeom.workbook.notebooks import chapters, write_if_changed
from wordgeom.workbook.page import Page, render

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__), autoescape=True, trim_blocks=True, lstrip_blocks=True
)


def export_notebook(path: PathLike, output: PathLike | None = None) -> Path:
    """Save a notebook, with the outputs it holds, as one HTML file that needs no network.

    `output` is a file or an existing folder; by default the page goes beside the notebook.
    Returns the path of the page.
    """
    path = Path(path)
    page = render(path)
    target = path.parent if output is None else Path(output)
    if target.is_dir():
        target /= page.name
    if target.suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"{target} is neither a folder nor a name that ends in .html.")
    target.parent.mkdir(parents=True, exist_ok=True)
    write_if_changed(target, _TEMPLATES.get_template("notebook.html").render(page=page))
    return target


def write_site(workbook: Path) -> Path:
    """Write site/, a page for each of the workbook's notebooks. Returns the path of the index."""
    paths = [path.resolve() for path in chapters(workbook)]
    pages = [render(path, paths) for path in paths]
    site = workbook / "site"
    site.mkdir(exist_ok=True)
    template = _TEMPLATES.get_template("notebook.html")
    for before, page, after in zip([None, *pages], pages, [*pages[1:], None], strict=False):
        html = template.render(page=page, pages=pages, before=before, after=after)
        write_if_changed(site / page.name, html)
    cards = [{"page": p, "question": _question(p), "thumbnail": _thumbnail(p)} for p in pages]
    write_if_changed(site / "index.html", _TEMPLATES.get_template("index.html").render(cards=cards))
    return site / "index.html"


def _question(page: Page) -> str:
    """The question in bold that a notebook opens with, as HTML."""
    bold = page.body.select_one(".prose:first-child strong")
    return bold.decode_contents() if bold else ""


def _thumbnail(page: Page) -> str:
    """The page's first figure from a paper, or else its first picture, made small, in base 64."""
    png = 'img[src^="data:image/png"]'
    image = page.body.select_one(f".paper {png}") or page.body.select_one(f".output {png}")
    if image is None:
        return ""
    picture = Image.open(io.BytesIO(base64.b64decode(str(image["src"]).partition(",")[2])))
    picture.thumbnail((560, 360), Image.Resampling.LANCZOS)
    buffer = io.BytesIO()
    picture.save(buffer, "png")
    return base64.b64encode(buffer.getvalue()).decode()
