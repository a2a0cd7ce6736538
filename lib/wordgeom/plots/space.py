"""Drawings of a space: its matrices, its spectrum, and which words are near which."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.image import AxesImage

from wordgeom.plots.marks import clipped
from wordgeom.plots.style import BLUE, GREY, INK, axes_or_new, new_figure, styled


@styled
def heat_map(
    table: pd.DataFrame, ax: Axes | None = None, title: str = "Cosine between each two texts"
) -> Axes:
    """A square table of cosines, such as `space.similarities` gives."""
    ax = axes_or_new(ax, height=min(2.4 + 0.38 * len(table), 7.5))
    image = _cells(ax, table, 1, "{:.2f}")
    if max(map(len, map(str, table.columns))) > 14:  # long texts are numbered, not repeated
        step = -(-len(table) // 30)
        rows = range(0, len(table), step)
        ax.set_yticks(rows, [f"{clipped(table.index[i], 44)}  {i + 1}" for i in rows])
        ax.set_xticks(rows, [str(i + 1) for i in rows])
    else:
        ax.set_xticks(
            ax.get_xticks(), [x.get_text() for x in ax.get_xticklabels()], rotation=45, ha="right"
        )
    ax.figure.colorbar(image, ax=ax, label="cosine", shrink=0.8).outline.set_visible(False)
    ax.set_title(title)
    return ax


@styled
def matrices(tables: Mapping[str, pd.DataFrame], title: str) -> Figure:
    """Small word-by-document tables side by side."""
    figure = new_figure(1.2 + 0.27 * len(next(iter(tables.values()))), title=title)
    axes = figure.subplots(1, len(tables), sharey=True, squeeze=False)[0]
    for ax, (name, table) in zip(axes, tables.items(), strict=True):
        whole = table.to_numpy().dtype.kind == "i"
        _cells(ax, table, 1.3 * np.abs(table.to_numpy()).max(), "{:.0f}" if whole else "{:.1f}")
        ax.set_title(name, fontweight="normal")
        ax.set(xlabel="sentence", aspect="auto")
    return figure


def _cells(ax: Axes, table: pd.DataFrame, limit: float, form: str) -> AxesImage:
    values = table.to_numpy(float)
    image = ax.imshow(values, cmap="RdBu", vmin=-limit, vmax=limit, interpolation="nearest")
    for axis, names in ((ax.xaxis, table.columns), (ax.yaxis, table.index)):
        kept = range(0, len(names), -(-len(names) // 30))
        axis.set_ticks(kept, [clipped(names[i], 44) for i in kept])
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    for (row, column), value in np.ndenumerate(values if max(values.shape) <= 14 else []):
        text = "–" if np.isnan(value) else form.format(value).replace("-", "−")
        faint = not text.strip("−–0.")
        color = "white" if abs(value) > 0.6 * limit else "#999999" if faint else INK
        text = text.lstrip("−") if faint else text
        ax.text(column, row, text, ha="center", va="center", color=color, size=8.5)
    return image


@styled
def spectrum(singular_values: np.ndarray, ax: Axes | None = None) -> Axes:
    ax = axes_or_new(ax, 3.0)
    k = len(singular_values)
    ax.plot(np.arange(1, k + 1), singular_values, ".-", color=BLUE, lw=1, ms=4)
    for i, offset in ((0, (7, -3)), (k - 1, (-10, 7))):
        ax.annotate(
            f"{singular_values[i]:.1f}",
            (i + 1, singular_values[i]),
            offset,
            textcoords="offset points",
        )
    ax.set(xlabel="dimension", ylabel="singular value", ylim=(0, None))
    ax.set_title("A few dimensions stand out; the rest fade slowly")
    return ax


@styled
def cosine_curves(curves: Sequence[pd.Series], title: str, ax: Axes | None = None) -> Axes:
    """Cosines against the number of dimensions kept."""
    ax = axes_or_new(ax, 3.3)
    ax.axhline(0, color=GREY, lw=0.8)
    for curve, style in zip(curves, ["-", "--", "-.", ":"] * len(curves), strict=False):
        ax.plot(curve.iloc[1:], ls=style, label=curve.name)
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    ax.set(xlabel="dimensions kept", ylabel="cosine", ylim=(None, 1.03))
    ax.set_title(title)
    return ax
