"""A hypothesis against the span of a text: in three dimensions, word by word, and among others."""

import math
from collections.abc import Collection, Sequence

import numpy as np

from wordgeom.entailment.basis import gram_schmidt, shadow
from wordgeom.entailment.projection import Projection, WordFit
from wordgeom.plots.colors import (
    BLUE,
    DOES_NOT_ENTAIL,
    ENTAILS,
    GREY,
    INK,
    PAPER,
    PARALLEL,
    PERPENDICULAR,
)
from wordgeom.plots.marks import number, wrapped
from wordgeom.plots.panels.view import ORIGIN, View, turntable
from wordgeom.plots.svg import Panel, fitted
from wordgeom.text.embedding import unit

HEIGHT = 244
WORD_ROWS = 12


def scene(p: Projection, turn: float, tilt: float, fit: WordFit | None) -> Panel:
    """The hypothesis, or its word `fit`, at length 1 and at its true angle above the span.

    The disc is the plane of the span that holds the shadow and the text's summed vector. The
    spokes are the text's words at length 1, as they look from above that plane.
    """
    alt = "The hypothesis rises from the span of the text, above its shadow."
    panel = Panel(310, HEIGHT, f"The span: {p.rank} of {p.axes.shape[1]} dimensions", alt)
    words = p.hypothesis.vectors
    vector = unit(words[p.hypothesis.tokens.index(fit.word)] if fit else words.sum(axis=0))
    inside = shadow(vector, p.basis)
    plane = gram_schmidt(np.array([inside, p.text.vectors.sum(axis=0), p.basis[-1]]))
    plane = np.vstack([plane[plane.any(axis=1)], 0 * vector])[:2]
    along, above = np.linalg.norm([inside, vector - inside], axis=1)
    foot, tip = np.array([(along, 0, 0), (along, 0, above)])
    spokes = dict(zip(p.text.tokens, unit(p.text.vectors) @ plane.T @ np.eye(2, 3), strict=True))

    # Seen from the side the scene needs room above the disc; from above, all round it.
    sine = abs(math.sin(math.radians(tilt)))
    scale = min(148, (HEIGHT - 42) / (1 + max(sine, 0.1)))
    middle = 30 + scale
    panel.look((-1, -1), (1, 1), (155 - scale, middle - scale, 155 + scale, middle + scale))
    view = View(panel, turn, tilt)
    turntable(panel)
    if p.rank > 1:
        view.disc(np.eye(2, 3), 1)
    else:
        view.line([(-1, 0, 0), (1, 0, 0)], BLUE)
    view.line([[ORIGIN, spoke] for spoke in spokes.values()], BLUE, 0.6)
    longest = sorted(spokes, key=lambda word: -np.linalg.norm(spokes[word]))
    named = fit.explained_by if fit else longest[:2]
    for word in named:
        view.arrow(ORIGIN, spokes[word], BLUE, 2.2 if fit else 0.8)
    view.arrow(ORIGIN, tip, INK, 3)
    view.arrow(ORIGIN, foot, PARALLEL)
    view.remainder(tip, foot, 0.07)
    view.name(tip, fitted(fit.word, 110) if fit else "hypothesis", INK, (0, 0, 1))
    if not fit:
        view.name((foot + tip) / 2, f"new {p.perpendicular_length:.2f}", PERPENDICULAR, (1, 0, 0))
        view.name(foot / 2, f"inside {p.parallel_length:.2f}", PARALLEL, (0, 0, -1))
    for word in named:
        panel.label(view.flat(spokes[word]), fitted(word, 90), BLUE, view.flat(spokes[word]))
    return panel


def word_bars(fits: Sequence[WordFit], unsupported: Collection[str], pointed: int | None) -> Panel:
    """How much of each of the hypothesis's first words lies inside the span, and thanks to what."""
    alt = "Bars for how much of each word of the hypothesis lies inside the span."
    panel = Panel(236, HEIGHT, "Each word's share inside", alt)
    height = min(42, (HEIGHT - 26) / len(fits))
    for i, (word, share, sources) in enumerate(fits):
        top, marked = 25 + height * i, word in unsupported
        helpers = ", ".join(source for source in sources if source != word)
        name, because = "✗ " * marked + word, f" ← {helpers}" * bool(helpers)
        middle = top + height / 2 - 1.5
        with panel.target(f"word {i}", "read", f"{name}{because}, {share:.0%} inside"):
            strength = 0.45 if i == pointed else 0.26
            panel.box(0, top, 236 * share, height - 3, PARALLEL, strength)
            panel.box(236 * share, top, 236 * (1 - share), height - 3, PERPENDICULAR, strength / 2)
            if because and height > 32:
                panel.write(6, middle - 7, fitted(name, 190, bold=marked), bold=marked)
                panel.write(6, middle + 8, fitted(because, 190, 11), size=11)
            else:
                panel.write(6, middle, fitted(name + because, 190, bold=marked), bold=marked)
            panel.write(231, middle, f"{share:.0%}", anchor="end")
        if i == pointed:
            why = f"explained by {helpers}" if helpers else "no one word explains it"
            why = "it is in the text" if word in sources else why
            lines = [f"{fitted(word, 110)}: {share:.1%} inside", *wrapped(why, 34).split("\n")]
            panel.tip((118, middle), lines)
    return panel


def cloud(
    metrics: np.ndarray, entails: np.ndarray, found: np.ndarray, own: tuple[float, float]
) -> Panel:
    """Pairs (n, 2) by their two metrics, with those not `found` faint, and a ring round `own`."""
    scored = np.isfinite(metrics).all(axis=1)
    alt = "This pair, in a cloud of RTE pairs."
    panel = Panel(250, HEIGHT, f"Among {scored.sum()} RTE pairs", alt)
    edge = metrics[scored, 0].max(initial=0) or own[0] or 1
    step = 10 ** math.floor(math.log10(edge))
    edge = step * math.ceil(edge / step)
    panel.look((0, 0), (edge, 1), (42, 46, 238, HEIGHT - 35))
    across = {x: number(x) for x in (0, edge / 2, edge)}
    panel.axes(
        across, {y: f"{y:g}" for y in (0, 0.5, 1)}, ("perpendicular length", "parallel cosine")
    )
    panel.key(2, 30, {"entailed": ENTAILS, "not entailed": DOES_NOT_ENTAIL, "this pair": INK})
    for kind, color in ((False, DOES_NOT_ENTAIL), (True, ENTAILS)):
        panel.dots(metrics[(entails == kind) & ~found], color, 3.4, 0.1)
        panel.dots(metrics[(entails == kind) & found], color, 3.4 if found.all() else 5, 0.7)
    place = (min(own[0], edge), own[1])
    panel.dot(place, PAPER, 7)
    panel.dot(place, INK, 5)
    if own[0] > edge:
        panel.label(place, f"{number(own[0])} →", INK, (-1, 0), bold=True)
    if (scored & found).any():
        with panel.target("cloud", "pick field", "Load an RTE pair"):
            panel.box(36, 40, 208, HEIGHT - 69, GREY, 0)
    return panel


def point_out(panel: Panel, place: np.ndarray, hypothesis: str, entails: bool) -> None:
    panel.handle(place, ENTAILS if entails else DOES_NOT_ENTAIL)
    label = f"labelled {str(entails).lower()}; click to load"
    panel.tip(place, [*wrapped(hypothesis, 38, 3).split("\n"), label])
