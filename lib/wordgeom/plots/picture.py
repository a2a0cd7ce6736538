"""Showing a figure in a notebook, and keeping it in figures/."""

import base64
import io
from dataclasses import dataclass, field
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

from wordgeom.files import atomic_write, find_workbook
from wordgeom.plots.style import DPI, styled

# A list of {"caption", "png"}, which the exported site turns into a picture to step through.
FRAMES_MIME = "application/vnd.wordgeom.frames+json"


@dataclass(frozen=True)
class Picture:
    """A PNG with its alt text, which every notebook viewer can show."""

    png: bytes = field(repr=False)
    alt: str
    gallery: dict[str, str] = field(default_factory=dict)  # name, title and paper, if saved
    frames: tuple[tuple[str, bytes], ...] = field(default=(), repr=False)  # caption, PNG

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data: dict[str, Any] = {"image/png": _base64(self.png), "text/plain": self.alt}
        if self.frames:
            frames = [{"caption": caption, "png": _base64(png)} for caption, png in self.frames]
            data[FRAMES_MIME] = {"frames": frames}
        width = round(Image.open(io.BytesIO(self.png)).width * 100 / DPI)
        metadata: dict[str, Any] = {"image/png": {"alt": self.alt, "width": width}}
        if self.gallery:
            metadata["wordgeom"] = self.gallery
        return data, metadata


@styled
def show(drawing: Axes | Figure, name: str = "", *, alt: str = "", paper: str = "") -> Picture:
    """Show a drawing; with a `name`, and in a workbook, save figures/<name>.png and .pdf too.

    `alt` describes it to a reader who cannot see it. `paper` names what it reproduces, such as
    "Chen, Figure 8", for the gallery.
    """
    figure = drawing.get_figure(root=True)
    assert figure is not None
    title = figure.get_suptitle() or figure.axes[0].get_title(loc="left")
    title = " ".join(title.split())
    png = _render(figure, "png", {"Software": None})
    if name and (workbook := find_workbook()):
        figure.set_layout_engine("none")  # the PDF gets the very layout of the PNG
        pdf = _render(figure, "pdf", {"CreationDate": None, "Creator": None, "Producer": None})
        (workbook / "figures").mkdir(exist_ok=True)
        for suffix, content in (("png", png), ("pdf", pdf)):
            with atomic_write(workbook / "figures" / f"{name}.{suffix}") as file:
                file.write(content)
    gallery = {"name": name, "title": title, "paper": paper} if name else {}
    return Picture(png, alt or title, gallery)


def _render(figure: Figure, kind: str, metadata: dict[str, None]) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format=kind, dpi=DPI if kind == "png" else 300, metadata=metadata)
    return buffer.getvalue()


def _base64(png: bytes) -> str:
    return base64.b64encode(png).decode()
