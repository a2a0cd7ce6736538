"""Type a text and a hypothesis, and watch the one projected onto the span of the other."""

import functools
import math
from collections.abc import Callable
from html import escape
from typing import Any

import numpy as np

from wordgeom.english.support import WHY
from wordgeom.entailment import projection
from wordgeom.entailment.model import Model
from wordgeom.entailment.residual import word_support
from wordgeom.explore.rte_pairs import RtePairs
from wordgeom.explore.scene import (
    MAX_TYPED,
    Control,
    Drag,
    Pointer,
    Refusal,
    Scene,
    Values,
    View,
    dimensions,
    unknown_words,
)
from wordgeom.plots.marks import clipped, fixed
from wordgeom.plots.panels import projection as draw
from wordgeom.plots.panels.view import turned
from wordgeom.text.tokens import tokenize

TEXT = "Astronomers photographed Saturn and its moons through a telescope."
HYPOTHESIS = "Scientists photographed a planet."
MODELS = {
    "paper": "the paper's two metrics",
    "residual": "residuals, word by word",
    "wordnet": "residuals, with WordNet",
}
DIMS = (10, 20, 30, 50, 100, 150, 200)
OWN = -1  # in place of an RTE pair's row


class Projection(Scene):
    kind = "projection"
    hint = (
        "Point at a bar to see what explains that word. Switch those words off, below the boxes, "
        "and watch the hypothesis stand up. Drag the scene to turn it; click a dot to load "
        "its pair."
    )

    def __init__(
        self,
        space: Any,
        text: str = TEXT,
        hypothesis: str = HYPOTHESIS,
        features: str = "paper",
        rte: RtePairs | None = None,
    ) -> None:
        if features not in MODELS:
            raise ValueError(
                f'features must be "paper", "residual" or "wordnet", not {features!r}.'
            )
        if rte is None:  # a wrong argument gets the library's message
            projection.project(space, text, hypothesis)
        self.space, self.rte = space, rte or RtePairs(space, {})
        self.values = {"text": text, "hypothesis": hypothesis, "off": [], "search": "", "pair": OWN}
        self.values |= {"dims": space.dims, "model": features, "turn": -75.0, "tilt": 22.0}
        self._listed = [(clipped(h, 80), i) for i, (_, h) in enumerate(self.rte.pairs)]
        self._judged = functools.lru_cache(1)(self._judge)
        self._tokens = functools.lru_cache(1)(lambda text: space.embed(text).tokens)

    def page_data(self) -> Values:
        for _, dims in dimensions(self.space, DIMS).options:
            self.rte.cloud(dims)
            for features in MODELS:
                self.rte.model(dims, features)
        return self.rte.data

    @classmethod
    def from_data(cls, data: Values, space: Any, wordnet: Callable[[], Any] | None) -> Scene:
        return cls(space, rte=RtePairs(space, data, wordnet))

    def controls(self, values: Values) -> list[list[Control]]:
        found = self.rte.search(str(values["search"])[:MAX_TYPED])
        listed = [
            option for option in self._listed if found[option[1]] or option[1] == values["pair"]
        ]
        own = "your own, or pick one" if found.all() else f"found: {found.sum()} of {len(found)}"
        models = [(label, features) for features, label in MODELS.items()]

        def box(name: str) -> list[Control]:
            rows = min(len(str(values[name])) // 105 + 1, 8)
            return [Control(name, "area", name.title(), rows=rows)]

        return [
            [
                Control("search", "text", "Search", 180, placeholder="words of an RTE pair"),
                Control("pair", "choice", "RTE pair", 420, [(own, OWN), *listed]),
            ],
            [Control("model", "choice", "Model", options=models), dimensions(self.space, DIMS)],
            box("text"),
            box("hypothesis"),
        ]

    def switches(self, values: Values) -> dict[str, bool]:
        text = values["text"]
        words = self._tokens(text) if isinstance(text, str) and len(text) <= MAX_TYPED else ()
        return {word: word not in values["off"] for word in words}

    def view(self, values: Values, pointer: Pointer) -> View:
        p, fits, unsupported, words = self._judged(*_inputs(values))
        pointed = int(pointer.target[5:]) if pointer.target.startswith("word") else None
        fit = None if pointed is None else fits[pointed]
        metrics, entails = self.rte.cloud(values["dims"]), self.rte.entails
        own = (p.perpendicular_length, p.parallel_cosine)
        cloud = draw.cloud(metrics, entails, self.rte.search(values["search"]), own)
        if pointer.target == "cloud":
            i = self._pair_at(values, pointer)
            draw.point_out(cloud, metrics[i], self.rte.pairs[i][1], bool(entails[i]))
        if values["pair"] != OWN and not values["off"]:
            words += f" RTE labels this pair <b>{str(entails[values['pair']]).lower()}</b>."
        return View(
            [
                draw.scene(p, values["turn"], values["tilt"], fit),
                draw.word_bars(fits[: draw.WORD_ROWS], unsupported, pointed),
                cloud,
            ],
            words,
            unknown_words(p.unknown_words),
        )

    def changed(self, values: Values, name: str) -> Values:
        if name == "pair" and values[name] != OWN:
            return self._load(values[name])
        if name in ("text", "hypothesis"):
            return {"pair": OWN, "off": [w for w, on in self.switches(values).items() if not on]}
        return {}

    def dragged(self, values: Values, drag: Drag) -> Values:
        return turned(values["turn"], values["tilt"], 70 * (drag.end - drag.start))

    def clicked(self, values: Values, pointer: Pointer) -> Values:
        return self._load(self._pair_at(values, pointer)) if pointer.target == "cloud" else {}

    def switched(self, values: Values, word: str) -> Values:
        return {"off": [w for w, on in self.switches(values).items() if on == (w == word)]}

    def _load(self, row: int) -> Values:
        text, hypothesis = self.rte.pairs[row]
        return {"pair": row, "text": text, "hypothesis": hypothesis, "off": []}

    def _pair_at(self, values: Values, pointer: Pointer) -> int:
        found = self.rte.search(values["search"])[:, None]
        return pointer.nearest(np.where(found, self.rte.cloud(values["dims"]), np.nan))

    def _judge(
        self, text: str, hypothesis: str, dims: int, features: str
    ) -> tuple[projection.Projection, list[projection.WordFit], tuple[str, ...], str]:
        """The triangle, its words, those that the model finds unsupported, and a report."""
        p = projection.project(self.rte.space(dims), text, hypothesis)
        if p.reason:
            empty = "hypothesis" if p.text.tokens and not p.hypothesis.tokens else "text"
            raise Refusal(p.reason, empty)
        if not self.rte.ready(dims, features):
            self.say("Projecting the RTE pairs and fitting the model…")
        fits = p.word_fits()
        unsupported: tuple[str, ...] = ()
        parts = [
            f"Perpendicular length <b>{p.perpendicular_length:.3f}</b>, parallel cosine "
            f"<b>{p.parallel_cosine:.3f}</b>, cosine <b>{fixed(p.cosine, 3)}</b>."
        ]
        if (model := self.rte.model(dims, features)) is None:
            parts.append("Too few RTE pairs can be scored in this space to fit a probability.")
        elif math.isnan((judged := model.judge(text, hypothesis)).probability):
            parts.append(escape(judged.reason))
        else:
            parts.append(f"Probability of entailment <b>{judged.probability:.2f}</b>.")
            if features != "paper":  # the paper's reads no single word
                unsupported = tuple(tokenize(" ".join(judged.unsupported_words)))
                parts.append(_support(model, judged.evidence, hypothesis))
        if rest := fits[draw.WORD_ROWS :]:
            shares = (f"{escape(fit.word)} {fit.inside:.0%}" for fit in rest)
            parts.append(f"Further words' shares inside: {', '.join(shares)}.")
        return p, fits, unsupported, " ".join(parts)


def _support(model: Model, evidence: str, hypothesis: str) -> str:
    """Where the model differs from the bars: the words that it refuses, and those it infers."""
    words = word_support((evidence, hypothesis), model.features == "wordnet", model.wordnet)
    refused: dict[str, list[str]] = {}
    for typed, why in {w.typed: WHY[w.denied] for w in words if not w.sources}.items():
        refused.setdefault(why, []).append(f"<mark>{escape(typed)}</mark>")
    listed = ", ".join(f"{' '.join(marks)} ({why})" for why, marks in refused.items())
    report = f"Unsupported (✗): {listed}." if refused else "Every word is supported."
    held = tokenize(evidence)
    implied = dict.fromkeys(w.typed for w in words if w.sources and w.typed.lower() not in held)
    return report + f" Implied by the text: {escape(', '.join(implied))}." * bool(implied)


def _inputs(values: Values) -> tuple[str, str, int, str]:
    """The text less the words that are switched off, the hypothesis, dimensions and model."""
    text, off = values["text"], {token for word in values["off"] for token in tokenize(word)}
    if off:  # the rest keeps its case and punctuation, which a model may read
        pieces = [(piece, tokenize(piece)) for piece in text.split()]
        text = " ".join(
            piece if off.isdisjoint(tokens) else " ".join(t for t in tokens if t not in off)
            for piece, tokens in pieces
        )
    return text, values["hypothesis"], values["dims"], values["model"]
