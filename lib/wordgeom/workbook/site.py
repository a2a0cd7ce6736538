"""The workbook as a static site, and any notebook as one file to send on."""

import base64
import hashlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import jinja2

from wordgeom.files import PathLike
from wordgeom.workbook import book, runtime
from wordgeom.workbook.live.bundle import Bundle
from wordgeom.workbook.notebooks import chapters, write_if_changed
from wordgeom.workbook.page import Page, leave_still, render

Say = Callable[[str], None]
_PICTURE = Path(__file__).parents[1] / "explore"  # what the notebook's host uses too
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader([Path(__file__).with_name("templates"), _PICTURE]),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)


def export_notebook(
    path: PathLike, output: PathLike | None = None, *, live: bool = False, say: Say = print
) -> Path:
    """Save a notebook, with the outputs it holds, as one HTML file that needs no network.

    `output` is a file or an existing folder; by default the page goes beside the notebook. With
    `live` its explorers work, and the file holds their spaces and labels. `say` is told what went
    in, and what could not. Returns the path of the page.
    """
    path = Path(path)
    target = path.parent if output is None else Path(output)
    if target.is_dir():
        target /= f"{path.stem}.html"
    if target.suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"{target} is neither a folder nor a name that ends in .html.")
    page, bundle = render(path), Bundle(live, say)
    if live:
        bundle.enliven(page)
        if not page.explorers:
            say(f"{path.name} was saved with no explorer's output, so --live adds nothing.")
    elif page.explorers:
        for still, _ in page.explorers:
            leave_still(still, "the page was exported without --live")
        say("Its explorers are stills. With --live they work, and the file is far larger.")
    inside = {name: base64.b64encode(content).decode() for name, content in bundle.files.items()}
    html = _html("notebook.html", bool(inside), page=page, inside=inside, holds=bundle.contents)
    target.parent.mkdir(parents=True, exist_ok=True)
    write_if_changed(target, html)
    _report([page], bundle, say)
    return target


def write_site(workbook: Path, *, own: bool = False, say: Say = print) -> Path:
    """Write site/, a page for each of the workbook's notebooks. Returns the path of the index.

    With `own`, explorers on a reader's own space or labels are live too.
    """
    paths = [path.resolve() for path in chapters(workbook)]
    with ThreadPoolExecutor(2) as threads:  # one parses while the other waits for MathJax
        pages = list(threads.map(lambda path: render(path, paths), paths))
    bundle = Bundle(own, say)
    for page in pages:
        bundle.enliven(page)
    book.link_chapters(pages)
    figures, files = book.take_figures(pages, workbook / "figures")

    # A browser lets a page on disk read no file but a script.
    for name, content in bundle.files.items():
        files[f"live/{name}.js"] = b'wordgeomFile("%s","%s")' % (
            name.encode(),
            base64.b64encode(content),
        )
    version = hashlib.sha256(b"".join(bundle.files.values())).hexdigest()[:8]
    shared = {"pages": pages, "version": version, "holds": bundle.contents}
    for before, page, after in zip([None, *pages], pages, [*pages[1:], None], strict=False):
        live = any(still.has_attr("data-live") for still, _ in page.explorers)
        turn = {"page": page, "before": before, "after": after}
        files[page.name] = _html("notebook.html", live, **turn, **shared)
    files["figures.html"] = _html("figures.html", False, figures=figures, **shared)
    files["index.html"] = _html(
        "index.html", bool(bundle.files), **book.front(pages, figures), **shared
    )

    site = workbook / "site"
    for name, content in files.items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        write_if_changed(site / name, content)
    for old in site.glob("live/*.js"):  # an earlier export may have held a reader's own space
        if f"live/{old.name}" not in files:
            old.unlink()
    _report(pages, bundle, say)
    return site / "index.html"


def _html(template: str, live: bool, **values: Any) -> bytes:
    sources = [runtime.SCRIPTS / "page.js"]
    if live:
        sources += [
            _PICTURE / "picture.js",
            *(runtime.SCRIPTS / f for f in ("controls.js", "live.js")),
        ]
    script = "\n".join(source.read_text(encoding="utf-8") for source in sources)
    worker = (runtime.SCRIPTS / "worker.js").read_text(encoding="utf-8") if live else ""
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    values |= {"script": script, "digest": digest, "worker": worker}
    return _TEMPLATES.get_template(template).render(values).encode(errors="replace")


def _report(pages: Sequence[Page], bundle: Bundle, say: Say) -> None:
    where: dict[str, list[str]] = {}
    for page in pages:
        for what in dict.fromkeys(page.lost):
            where.setdefault(what, []).append(page.source.name)
    if where:
        say("Not carried over:")
    for what, names in where.items():
        others = f" and {len(names) - 1} more" if names[1:] else ""
        say(f"  {names[0]}{others}: {what}")
    if bundle.contents:
        say("Put in, for the explorers:")
    for what in bundle.contents:
        say(f"  {what}")
