"""Three real words as circles, and each estimate of how often they meet."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from wordgeom import venn
from wordgeom.plots.colors import BLUE, GREEN, GREY, INK, ORANGE, RED, SKY
from wordgeom.plots.marks import number
from wordgeom.plots.panels.venn import HEIGHT, TITLE, WIDTH, to_scale, window
from wordgeom.plots.svg import Panel, fitted

ESTIMATORS = {  # label, colour, marker
    "observed": ("true count", INK, "D"),
    "counting": ("counting the set", SKY, "x"),
    "venn": ("Venn", RED, "s"),
    "independence": ("independence", GREY, "v"),
    "markov": ("Markov chain", ORANGE, "^"),
    "kirkwood": ("Kirkwood", GREEN, "d"),
    "max_entropy": ("maximum entropy", BLUE, "o"),
}


def circles(
    table: np.ndarray,
    words: Sequence[str],
    at: np.ndarray | None,
    count: Callable[[list[str]], int],
    smoothed: bool,
) -> Panel:
    """The diagram of three words, with the `count` of those whose circles hold the point `at`."""
    title = TITLE + ", with smoothed overlaps" * smoothed
    try:
        layout = venn.layout(*table.diagonal(), *table[np.triu_indices(3, 1)])
    except ValueError:
        panel = Panel(WIDTH, HEIGHT, title, "No three circles have these overlaps.")
        panel.write(WIDTH / 2, HEIGHT / 2, panel.alt, GREY, "middle")
        return panel
    panel = to_scale(layout, [fitted(word, 90) for word in words], window(layout), title=title)
    with panel.target("circles", "read field", "Read the counts of words and overlaps"):
        panel.box(0, 20, WIDTH, HEIGHT - 20, GREY, 0)
    if at is not None:
        slack = panel.point((3, 0))[0] - panel.point((0, 0))[0]  # a rare word's circle is a speck
        inside = np.linalg.norm(layout.centers - at, axis=1) <= layout.radii + slack
        panel.dot(at, INK, 2.5)
        if under := [word for word, holds in zip(words, inside, strict=True) if holds]:
            names = " + ".join(fitted(word, 100) for word in under)
            panel.tip(at, [names, f"in {count(under):,} of the counted sentences"])
    return panel


def counts(expected: Mapping[str, float], pointed: str) -> Panel:
    """A bar for each of the ESTIMATORS, against a line at the true count."""
    title = "Held-out sentences with all the words"
    panel = Panel(WIDTH, HEIGHT, title, "Bars for each estimate, beside the true count.")
    scale, truth = 215 / (max(expected.values()) or 1), expected["observed"]
    panel.line([(112 + truth * scale, 32), (112 + truth * scale, 284)], GREY, 0.8, dashed=True)
    for i, (name, (label, color, _)) in enumerate(ESTIMATORS.items()):
        count, y = expected[name], 50 + 36 * i
        with panel.target(name, "read", f"{label}: {number(count)}"):
            panel.box(0, y - 17, WIDTH, 34, GREY, 0.1 * (name == pointed))
            panel.write(104, y, label, anchor="end")
            panel.box(112, y - 9, count * scale, 18, color)
            panel.write(WIDTH - 4, y, number(count), anchor="end", bold=name == "observed")
        if name == pointed:
            lines = [f"{label}: {number(count, 5)} sentences"]
            if truth and name != "observed":
                lines.append(f"{number(count / truth)} times the true count")
            panel.tip((112 + count * scale / 2, y), lines)
    return panel
