"""Showing a figure in a notebook, and saving one where a reader asks."""

import base64
import io
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

from wordgeom.files import PathLike, atomic_write, find_workbook
from wordgeom.plots.style import DPI, styled

PDF_MIME = "application/pdf"
# Each format, less the dates and versions that would make two runs differ.
_FORMATS: dict[str, dict[str, None]] = {
    "png": {"Software": None},
    "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
    "svg": {"Date": None, "Creator": None},
}


@dataclass(frozen=True)
class Picture:
    """A PNG with its alt text, which every notebook viewer can show."""

    png: bytes = field(repr=False)
    alt: str
    gallery: dict[str, str] = field(default_factory=dict)  # name, title and paper, if it has a name
    pdf: bytes = field(default=b"", repr=False)  # only for `wordgeom reproduce`, which takes it out

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data: dict[str, Any] = {"image/png": _base64(self.png), "text/plain": self.alt}
        if self.pdf:
            data[PDF_MIME] = _base64(self.pdf)
        width = round(Image.open(io.BytesIO(self.png)).width * 100 / DPI)
        metadata: dict[str, Any] = {"image/png": {"alt": self.alt, "width": width}}
        if self.gallery:
            metadata["wordgeom"] = self.gallery
        return data, metadata


@styled
def show(drawing: Axes | Figure, name: str = "", *, alt: str = "", paper: str = "") -> Picture:
    """Show a drawing. It writes no file; `save` does.

    `alt` describes it to a reader who cannot see it. `name` is the one under which `wordgeom
    reproduce` keeps a chapter's figure, and `paper` what it reproduces, such as "Chen, Figure 8".
    A cell can hold all three in its metadata: {"wordgeom": {"figure", "alt", "paper"}}.
    """
    figure, cell = _figure(drawing), _running_cell()
    name, paper = name or cell.get("figure", ""), paper or cell.get("paper", "")
    title = figure.get_suptitle() or "".join(ax.get_title(loc="left") for ax in figure.axes[:1])
    title = " ".join(title.split())
    png, pdf = _render(figure, "png"), b""
    if name and cell.get("keep"):
        figure.set_layout_engine("none")  # the PDF gets the very layout of the PNG
        pdf = _render(figure, "pdf")
    gallery = {"name": name, "title": title, "paper": paper} if name else {}
    return Picture(png, alt or cell.get("alt") or title, gallery, pdf=pdf)


@styled
def save(drawing: Axes | Figure, path: PathLike) -> Path:
    """Save a drawing as PNG, PDF or SVG, as `path` ends; as PNG if it has no ending."""
    target = Path(path).expanduser()
    target = target if target.suffix or target.is_dir() else target.with_suffix(".png")
    kind = target.suffix[1:].lower()
    if kind not in _FORMATS:
        raise ValueError(f"{path} must name a file that ends in .png, .pdf or .svg.")
    if _in_gallery(target.resolve()):
        raise ValueError(f"{path} is one of the workbook's own figures. Choose another name.")
    content = _render(_figure(drawing), kind)
    with atomic_write(target) as file:
        file.write(content)
    return target


def _figure(drawing: Axes | Figure) -> Figure:
    figure = drawing.get_figure(root=True) if isinstance(drawing, Axes | Figure) else None
    if not isinstance(figure, Figure):
        raise ValueError(
            f"Expected a drawing (a matplotlib Axes or Figure), not {type(drawing).__name__}."
        )
    return figure


def _running_cell() -> dict[str, Any]:
    """Our part of the metadata that JupyterLab and `wordgeom reproduce` send with a cell's code."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return getattr(shell, "parent_header", {}).get("metadata", {}).get("wordgeom", {})


def _in_gallery(path: Path) -> bool:
    page = path.with_name("README.md")
    if path.parent.parent != find_workbook(path.parent) or not page.is_file():
        return False
    return f"]({path.name})" in page.read_text(encoding="utf-8")


def _render(figure: Figure, kind: str) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format=kind, dpi=DPI if kind == "png" else 300, metadata=_FORMATS[kind])
    return buffer.getvalue()


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
