"""One threshold, three ways: on the ROC curve, as four counts, and as a cut across two bells."""

from statistics import NormalDist

import numpy as np

from wordgeom.entailment.detection import Confusion
from wordgeom.plots.colors import DOES_NOT_ENTAIL, ENTAILS, GREY, INK, OURS
from wordgeom.plots.marks import Pen, fixed
from wordgeom.plots.svg import Panel

HEIGHT = 280
REACH = 3.7  # standard deviations, each way


def cut(table: Confusion) -> float:
    """Where the threshold stands, in standard deviations from midway between the bells."""
    hits, misses, false_alarms, rejections = np.add(table, 0.5 * (0 in table))
    z = NormalDist().inv_cdf
    place = -(z(hits / (hits + misses)) + z(false_alarms / (false_alarms + rejections))) / 2
    if 0 in (table.hits + table.false_alarms, table.misses + table.correct_rejections):
        place = REACH if table.hits == 0 else -REACH  # the answer is always the same
    return min(max(place, 0.2 - REACH), REACH - 0.2)


def key(table: Confusion) -> dict[str, str]:
    # Rounded as the rates are where they are written as decimals: 0.925 is 0.93, and so 93%.
    return {
        f"entailed: {round(table.hit_rate, 2):.0%} hits": ENTAILS,
        f"not entailed: {round(table.false_alarm_rate, 2):.0%} false alarms": DOES_NOT_ENTAIL,
    }


def bells(pen: Pen, table: Confusion, middle: float = 0) -> None:
    """The two bells, d′ apart, shaded where the answer is "true"."""
    d, at = table.d_prime, middle + cut(table)
    means = middle + d / 2, middle - d / 2
    whole, tail = (np.linspace(start, middle + REACH, 90) for start in (middle - REACH, at))
    for mean, color in zip(means, (ENTAILS, DOES_NOT_ENTAIL), strict=True):
        pen.polygon([(at, 0), *_bell(tail, mean), (tail[-1], 0)], color, 0.22)
        pen.line(_bell(whole, mean), color, 2.2, dashed=color == DOES_NOT_ENTAIL)
    pen.line([(at, 0), (at, 0.42)], INK)
    right, left = means
    pen.line([(left, 0.445), (left, 0.46), (right, 0.46), (right, 0.445)], INK, 1.2)
    pen.label((middle, 0.46), f"d′ = {fixed(d)}", INK, (0, 1), bold=True)


def two_bells(table: Confusion) -> Panel:
    panel = Panel(300, HEIGHT, "Two bells", "Two bell curves, d′ apart, cut by the threshold.")
    panel.look((-REACH, 0), (REACH, 0.54), (8, 58, 292, 244))
    for y, entry in zip((31, 47), key(table).items(), strict=True):
        panel.key(2, y, dict([entry]))
    bells(panel, table)
    panel.line([(-REACH, 0), (REACH, 0)], GREY, 1)
    panel.write(8, 270, "← say “false”", GREY)
    panel.write(150, 270, "evidence", GREY, "middle")
    panel.write(292, 270, "say “true” →", GREY, "end")
    with panel.target("cut", "drag", "Move the cut across the bells"):
        panel.box(0, 90, 300, 170, GREY, 0)
        panel.handle((cut(table), 0), INK, 5)
    return panel


def roc(curve: np.ndarray, table: Confusion) -> Panel:
    """`curve` (n, 2) has the false-alarm and hit rates at every threshold."""
    panel = Panel(272, HEIGHT, "ROC curve", "The threshold as a point on the ROC curve.")
    panel.look((0, 0), (1, 1), (44, 30, 258, 244))
    ticks = {x: f"{x:g}" for x in (0, 0.5, 1)}
    panel.axes(ticks, ticks, ("false-alarm rate", "hit rate"))
    panel.line([(0, 0), (1, 1)], GREY, 1, dashed=True)
    panel.line(
        curve[np.linspace(0, len(curve) - 1, min(len(curve), 900)).round().astype(int)], OURS, 2
    )
    with panel.target("point", "drag", "Move the point along the ROC curve"):
        panel.box(32, 20, 238, 236, GREY, 0)
        panel.handle((table.false_alarm_rate, table.hit_rate), INK, 5)
    return panel


def confusion(table: Confusion) -> Panel:
    panel = Panel(216, HEIGHT, "Confusion matrix", "Hits, misses, false alarms and rejections.")
    for count, name, (column, row) in zip(table, table._fields, np.ndindex(2, 2), strict=True):
        x, y, color = 22 + 97 * column, 48 + 99 * row, (ENTAILS, DOES_NOT_ENTAIL)[column]
        panel.box(x, y, 94, 96, color, 0.06 + 0.8 * min(count / sum(table), 0.7))
        panel.write(x + 47, y + 38, f"{count:,}", anchor="middle", bold=True, size=18)
        for i, word in enumerate(name.split("_")):
            panel.write(x + 47, y + 59 + 13 * i, word, anchor="middle", size=11)
    for i, answer in enumerate(("true", "false")):
        panel.write(69 + 97 * i, 37, f"is {answer}", GREY, "middle")
        panel.write(10, 96 + 99 * i, f"say “{answer}”", GREY, "middle", upright=True)
    return panel


def _bell(x: np.ndarray, mean: float) -> np.ndarray:
    return np.c_[x, np.exp(-((x - mean) ** 2) / 2) / np.sqrt(2 * np.pi)]
