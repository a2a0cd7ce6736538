"""One look for every figure."""

import functools
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, ParamSpec, TypeVar

import matplotlib
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from wordgeom.plots.colors import (  # noqa: F401 (the drawings take their colours from here)
    BLUE,
    CENTER,
    DOES_NOT_ENTAIL,
    ENTAILS,
    EVENTS,
    FAINT,
    GREEN,
    GREY,
    HYPOTHESIS,
    INK,
    ORANGE,
    OURS,
    PARALLEL,
    PERPENDICULAR,
    PUBLISHED,
    PURPLE,
    RED,
    SKY,
    SPAN,
)

WIDTH = 7.6  # inches: the width of a notebook's text, so that type is the same size everywhere
DPI = 150

RC: dict[str, Any] = {
    "font.family": "DejaVu Sans",  # ships with matplotlib, so figures match on every machine
    "font.size": 9.5,
    "text.parse_math": False,  # a reader's "$x^{" is text; formulas are set in Unicode
    "text.color": INK,
    "figure.facecolor": "white",
    "figure.constrained_layout.h_pad": 0.08,
    "figure.constrained_layout.w_pad": 0.07,
    "figure.titlesize": 11.5,
    "figure.titleweight": "bold",
    "axes.facecolor": "white",
    "axes.titlesize": 10.5,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.titlepad": 9,
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.prop_cycle": cycler(color=[BLUE, ORANGE, GREEN, RED, PURPLE, SKY]),
    "grid.color": FAINT,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "lines.linewidth": 1.8,
    "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
}

P = ParamSpec("P")
R = TypeVar("R")


@contextmanager
def house_style() -> Iterator[None]:
    """Apply the style for a while, leaving the reader's own settings as they were."""
    with matplotlib.rc_context(RC), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
        yield


def styled(draw: Callable[P, R]) -> Callable[P, R]:
    """Run a drawing function in the house style."""

    @functools.wraps(draw)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
        with house_style():
            return draw(*args, **kwargs)

    return wrapper


@styled
def new_figure(height: float = 3.6, width: float = WIDTH, title: str = "") -> Figure:
    """An empty figure. `title` is for one of several panels; a lone panel has its own."""
    figure = Figure(figsize=(width, height), dpi=DPI, layout="constrained")
    if title:
        figure.suptitle(title, x=0.01, ha="left")
    return figure


@styled
def axes_or_new(ax: Axes | None, height: float = 3.6, width: float = WIDTH) -> Axes:
    """The caller's axes, or those of a new figure."""
    return ax if ax is not None else new_figure(height, width).add_subplot()
