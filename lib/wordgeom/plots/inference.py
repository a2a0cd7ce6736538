"""Drawings of which words of a text support which words of a hypothesis."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from wordgeom.english.grammar import read
from wordgeom.english.support import WHY
from wordgeom.entailment.model import Model
from wordgeom.entailment.projection import Pair
from wordgeom.entailment.residual import word_support
from wordgeom.plots.marks import clipped
from wordgeom.plots.style import (
    FAINT,
    GREY,
    INK,
    ORANGE,
    OURS,
    PARALLEL,
    PERPENDICULAR,
    SKY,
    new_figure,
    styled,
)

COLORS = (ORANGE, SKY, OURS)  # of up to three models, the last being the one under discussion


@styled
def support(pairs: Sequence[Pair], models: Mapping[str, Model], title: str) -> Figure:
    """Each pair with lines from word to supporting word, beside each model's probability."""
    figure = new_figure(0.95 + 1.0 * len(pairs), title=title)
    rows = figure.subplots(len(pairs), 2, width_ratios=[3, 1], squeeze=False, sharex="col")
    for pair, (left, right) in zip(pairs, rows, strict=True):
        _lines(left, pair)
        chances = [model.judge(*pair).probability for model in models.values()]
        bars = right.barh(list(models), chances, 0.62, color=COLORS[:: 2 if len(models) < 3 else 1])
        right.bar_label(
            bars, fmt="%.2f", padding=2, size=8.5, bbox={"fc": "white", "lw": 0, "pad": 0.5}
        )
        right.axvline(0.5, color=GREY, lw=0.8, ls=":", zorder=0)
        right.set(xlim=(0, 1.12), xticks=[0, 0.5, 1], ylim=(len(models) - 0.2, -0.8))
        right.tick_params(length=0, labelsize=8.5)
        right.spines["bottom"].set_color(FAINT)
    right.set_xlabel("probability")
    return figure


def _lines(ax: Axes, pair: Pair) -> None:
    text, hypothesis = (read(part).typed for part in pair)
    top, bottom = _places(text), _places(hypothesis)
    words = {word.place: word for word in word_support(pair)}
    alike = {word.place: word.sources for word in word_support(pair, infer=False)}
    for x, typed in zip(top, text, strict=True):
        ax.text(x, 1, clipped(typed, 16), ha="center", va="bottom", color=INK)
    for i, (x, typed) in enumerate(zip(bottom, hypothesis, strict=True)):
        word = words.get(i)
        color = GREY if word is None else PARALLEL if word.sources else PERPENDICULAR
        ax.text(x, 0, clipped(typed, 16), ha="center", va="top", color=color)
        for j in word.sources if word else ():
            ax.plot([x, top[j]], [0.1, 0.92], color=PARALLEL, lw=1.4)
        if word and word.denied == "roles":
            for j in alike.get(i, ()):
                ax.plot([x, top[j]], [0.1, 0.92], color=color, lw=1.4, ls="--")
            ax.text(x, -0.34, WHY["roles"], ha="center", va="top", color=color, size=7.5)
        elif word and not word.sources:
            ax.text(
                x,
                0.12,
                f"✗\n{WHY[word.denied]}",
                ha="center",
                va="bottom",
                color=color,
                size=7.5,
                linespacing=1,
            )
    for y, role in ((1, "text"), (0, "hypothesis")):
        ax.text(-2, y, role, ha="right", va="bottom" if y else "top", color=GREY, style="italic")
    ax.set(xlim=(-12, max(48, top[-1] + 5, bottom[-1] + 5)), ylim=(-0.7, 1.6))
    ax.axis("off")


def _places(words: list[str]) -> np.ndarray:
    """The middle of each word, in letters from the start of its line."""
    widths = np.array([min(len(word), 16) + 3.2 for word in words or [""]])
    return widths.cumsum() - widths / 2


@styled
def kinds(right: pd.DataFrame, title: str, aim: float = 0.95) -> Figure:
    """The share of each kind of pair (rows) that each model (columns) gets right."""
    figure = new_figure(1.0 + 0.27 * len(right), title=title)
    panels = figure.subplots(1, right.shape[1], sharey=True, squeeze=False)[0]
    for ax, name, color in zip(panels, right, COLORS, strict=False):
        bars = ax.barh(right.index, right[name], 0.68, color=color)
        ax.bar_label(
            bars, fmt="{:.0%}", padding=2, size=8.5, bbox={"fc": "white", "lw": 0, "pad": 0.5}
        )
        ax.axvline(aim, color=GREY, lw=0.8, ls=":", zorder=0)
        ax.set(xlim=(0, 1.22), xticks=[0, 0.5, 1], ylim=(len(right) - 0.4, -0.6))
        ax.set_xlabel("share right")
        ax.set_title(str(name), weight="normal")
        ax.tick_params("y", length=0)
    return figure
