"""A reader's own sets: their circles to scale, and what the overlap of all of them could be."""

import textwrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from wordgeom import venn
from wordgeom.plots.style import BLUE, CENTER, EVENTS, FAINT, GREY, RED, new_figure, styled
from wordgeom.venn.own_sets import as_count, as_range

# Where each name stands on its circle's rim, and how it is aligned.
CORNERS = ((-0.6, -0.8, "right", "top"), (0.6, -0.8, "left", "top"), (0, 1, "center", "bottom"))


@styled
def diagram(found: venn.Overlap) -> Figure:
    """The range and the estimates, beside the circles if there are three that can be drawn."""
    title = f"{as_range(found)} of {as_count(found.total)} are in all {len(found.sets)} sets"
    if np.isnan(found.chen):
        figure = new_figure(2.4, title=title)
        names, estimates = figure.subplots(1, 2, width_ratios=(1, 1.4))
        _listed(names, found)
    else:
        figure = new_figure(4.2, title=title)
        panels = figure.subplot_mosaic("CE;CP", width_ratios=(1.35, 1))
        estimates = panels["E"]
        _circles(panels["C"], found)
        _listed(panels["P"], found)
    _estimates(estimates, found)
    return figure


def _circles(ax: Axes, found: venn.Overlap) -> None:
    counts = np.array([*found.sets.values(), *found.pairs.values()])
    radii, centers = venn.layout(*counts / found.total)
    circles = zip(found.sets.items(), radii, centers, EVENTS, CORNERS, strict=True)
    for (name, count), radius, xy, color, (dx, dy, ha, va) in circles:
        ax.add_patch(Circle(xy, radius, fc=(color, 0.1), ec=color, lw=1.6))
        label = f"{textwrap.fill(_short(name), 14)}\n{as_count(count)}"
        # The name of a circle within another stands outside both, at the end of a line.
        way = np.array([dx, dy])
        along = (centers - xy) @ way
        half_chords = radii**2 - ((centers - xy) ** 2).sum(axis=1) + along**2
        out = (along + np.sqrt(half_chords.clip(0)))[half_chords >= 0].max() + 0.05 * radii.max()
        ax.plot(*np.transpose([xy + radius * way, xy + out * way]), color=color, lw=0.8)
        ax.annotate(label, xy + out * way, color=color, fontweight="bold", ha=ha, va=va)
    low, high = (centers - radii[:, None]).min(axis=0), (centers + radii[:, None]).max(axis=0)
    size = (high - low).max() or 1.0
    middle = (low + high) / 2
    ax.set(xlim=middle[0] + size * np.array([-0.72, 0.72]), aspect="equal")
    ax.set(ylim=middle[1] + size * np.array([-0.66, 0.7]))
    ax.set_axis_off()
    ax.set_title("Sets and pairs to scale; regions as estimated", fontsize=9.5, fontweight="normal")

    # Each region's count stands at its point that is farthest from any rim, if there is room.
    x, y = middle[:, None, None] + size * np.mgrid[-0.5:0.5:301j, -0.5:0.5:301j]
    depth = np.array([r - np.hypot(x - p, y - q) for r, (p, q) in zip(radii, centers, strict=True)])
    if depth.min(axis=0).max() > 0:
        ax.contourf(x, y, depth.min(axis=0), [0, size], colors=[CENTER], alpha=0.55)
    regions = region_counts(found).round(9 if (counts % 1).any() else 0)
    for outcome, count in zip(venn.OUTCOMES[1:], regions[1:], strict=True):
        room = (depth * (2 * outcome - 1)[:, None, None]).min(axis=0)
        label, at = as_count(count), room.argmax()
        if room.max() > 0.011 * size * max(len(label), 2):
            ax.text(x.flat[at], y.flat[at], label, fontsize=8.5, ha="center", va="center")


def region_counts(found: venn.Overlap) -> np.ndarray:
    """The count of each of the eight `OUTCOMES` of three sets, if the estimate is right."""
    (a, b, c), (ab, ac, bc), x = found.sets.values(), found.pairs.values(), found.estimate
    inside = [c - ac - bc + x, b - ab - bc + x, bc - x, a - ab - ac + x, ac - x, ab - x, x]
    return np.array([found.total - sum(inside), *inside]).clip(0)


def _listed(ax: Axes, found: venn.Overlap) -> None:
    """The counts that the circles do not name."""
    ax.set_axis_off()
    rows = [(_short(name), count) for name, count in found.sets.items()]
    if len(rows) == 3:
        pairs = [(f"{_short(x, 16)} and {_short(y, 16)}", n) for (x, y), n in found.pairs.items()]
        rows = [*rows, *pairs] if np.isnan(found.chen) else pairs
    lines = [f"{name}: {as_count(count)}" for name, count in rows]
    if len(found.sets) == 3 and np.isnan(found.chen):
        lines.append("No three circles have these overlaps.")
    size = 9.5 if len(lines) <= 8 else 7
    ax.text(0, 0.5, "\n".join(lines), va="center", fontsize=size, linespacing=1.35)


def _estimates(ax: Axes, found: venn.Overlap) -> None:
    marks = [("maximum entropy", found.estimate, BLUE, "")]
    if not np.isnan(found.chen):
        marks.append(
            ("Chen's kS + kS²", found.chen, RED, "" if found.chen_possible else ", impossible")
        )
    end = 1.08 * np.nanmax([found.high, found.chen]) or 1.0
    ax.axvspan(found.low, found.high, fc=FAINT, ec="#BBBBBB")
    for y, (name, count, color, verdict) in enumerate(marks):
        ax.barh(y + 0.2, count, 0.25, color=color)
        ax.text(0.02 * end, y - 0.02, f"{name}: {as_count(count)}{verdict}")
    ax.set(xlim=(0, end), ylim=(len(marks) - 0.4, -0.5), yticks=[])
    ax.locator_params(axis="x", nbins=4)
    ax.set_xlabel("count in every set (grey: the possible range)", color=GREY)


def _short(name: object, most: int = 36) -> str:
    text = " ".join(str(name).split())
    return text if len(text) <= most else text[: most - 1] + "…"
