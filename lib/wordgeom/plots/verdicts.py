"""The scorecard at a glance."""

import pandas as pd
from matplotlib.axes import Axes

from wordgeom import claims
from wordgeom.plots.style import BLUE, GREY, ORANGE, RED, axes_or_new, styled

_LOOKS = {
    claims.REPRODUCED: (BLUE, "o"),
    claims.PARTLY: (ORANGE, "D"),
    claims.NOT: (RED, "X"),
    claims.UNTESTABLE: ("#BBBBBB", "s"),
    claims.UNMEASURED: (GREY, "."),
}


@styled
def verdicts(card: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """A mark for each claim of each paper."""
    card = card[card["source"] != claims.OURS]
    papers = list(card["source"].value_counts().index)
    ax = axes_or_new(ax, 1.1 + 0.45 * len(papers))
    start = dict.fromkeys(papers, 0)
    for verdict, (color, marker) in _LOOKS.items():
        sources = card.loc[card["verdict"] == verdict, "source"]
        x = sources.groupby(sources).cumcount() + sources.map(start)
        if len(sources):
            label = f"{verdict} ({len(sources)})"
            ax.plot(
                x,
                sources.map(papers.index),
                marker,
                color=color,
                ms=5.8 if marker == "D" else 7.5,
                mew=0,
                label=label,
            )
        for paper, count in sources.value_counts().items():
            start[paper] += count
    ax.set_yticks(range(len(papers)), papers)
    ax.set(xticks=[], xmargin=0.02, ylim=(len(papers) - 0.5, -0.5))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    ax.legend(loc="upper left", bbox_to_anchor=(0, 0), ncols=4, handletextpad=0, columnspacing=1)
    ax.set_title("The papers' numbers and claims, a mark for each")
    return ax
