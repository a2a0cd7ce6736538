"""Type a text and a hypothesis, and watch the one projected onto the span of the other."""

import warnings
from contextlib import suppress
from html import escape

import ipywidgets as widgets
import numpy as np
import pandas as pd

from wordgeom.entailment.classifier import EntailmentClassifier
from wordgeom.entailment.features import TOO_WIDE, pair_features
from wordgeom.entailment.projection import Projection, project
from wordgeom.explore.base import Explorer, paragraph, row
from wordgeom.explore.controls import dims_slider, typed, unknown_words
from wordgeom.explore.switches import Switches
from wordgeom.plots import projection as draw
from wordgeom.plots.marks import clipped
from wordgeom.plots.stage import Stage
from wordgeom.text.datasets import rte
from wordgeom.text.embedding import WordSpace
from wordgeom.text.tokens import tokenize

TEXT = "Astronomers photographed Saturn and its moons through a telescope."
HYPOTHESIS = "Scientists photographed a planet."
MODELS = {"the paper's two metrics": "paper", "residuals, word by word": "residual"}
TRAINING = {"paper": ["rte1_dev"], "residual": ["rte1_dev", "rte2_dev", "rte3_dev"]}
OWN = -1


class ProjectionExplorer(Explorer):
    """The triangle, each word's share of it, and the probability of entailment."""

    alt = (
        "A hypothesis drawn as the hypotenuse of a right triangle over the span of a text, bars "
        "for how much of each of its words lies inside the span, and the pair marked in a cloud "
        "of RTE pairs."
    )

    def __init__(
        self,
        space: WordSpace,
        text: str = TEXT,
        hypothesis: str = HYPOTHESIS,
        features: str = "paper",
    ) -> None:
        if features not in TRAINING:
            raise ValueError(f'features must be "paper" or "residual", not {features!r}.')
        project(space, text, hypothesis)  # so that a wrong argument gets the library's message
        self._whole, self._pairs = space, rte("rte1_dev")
        self._prepared: tuple[int, str] | None = None
        wide = {"width": "auto"}
        self.text = widgets.Textarea(text, description="Text", rows=2, layout=wide)
        self.hypothesis = widgets.Textarea(
            hypothesis, description="Hypothesis", rows=1, layout=wide
        )
        listed = [(clipped(h, 80), i) for i, h in enumerate(self._pairs["hypothesis"])]
        self.pair = widgets.Dropdown(
            options=[("type your own below, or pick one", OWN), *listed],
            description="RTE pair",
            layout=wide,
        )
        self.dims = dims_slider(space, [10, 20, 30, 50, 100, 150, 200])
        self.model = widgets.Dropdown(options=MODELS, value=features, description="Model")
        self.words = Switches("Text words", self.refresh)
        self.pair.observe(self._pick, "value")
        super().__init__(
            "Switch off the words that the bars point back to, and watch the triangle stand up. "
            "Lower the dimensions until the span swallows everything. Then try to fool it.",
            [self.pair, self.text, self.hypothesis, self.words, row(self.dims, self.model)],
            [self.text, self.hypothesis, self.dims, self.model],
            report_height=66,
        )

    def redraw(self) -> None:
        text, hypothesis = typed(self.text), typed(self.hypothesis)
        if self._prepared != (self.dims.value, self.model.value):
            with self.working("Projecting the RTE pairs and fitting the model…"):
                self._prepare()
        chosen = self._pairs.iloc[self.pair.value]
        if (text, hypothesis) != (chosen["text"], chosen["hypothesis"]):
            self.pair.value = OWN
        self.words.offer(self._space.embed(text).tokens)
        off = self.words.off
        p, probability, self.picture.value = self._draw(text, hypothesis, off)
        self.report.value = paragraph(self._in_words(p, probability, changed=bool(off)))

    def frames(self) -> list[tuple[str, bytes]]:
        """The span growing, a word of the text at a time."""
        frames, words = [], self.words.words
        with suppress(ValueError):
            text, hypothesis = typed(self.text), typed(self.hypothesis)
            for n in sorted({*range(1, min(len(words), 12) + 1), len(words)} - {0}):
                png = self._draw(text, hypothesis, set(words[n:]))[2]
                frames.append((f"The span of: {', '.join(words[:n])}", png))
        return frames

    def _pick(self, _change: object) -> None:
        if self.pair.value != OWN:
            chosen = self._pairs.iloc[self.pair.value]
            with self.held():
                self.text.value, self.hypothesis.value = chosen["text"], chosen["hypothesis"]
                self.words.offer(())
            self.refresh()

    def _prepare(self) -> None:
        dims, features = self.dims.value, self.model.value
        whole = self._whole
        self._space = whole if dims == whole.dims else whole.truncate(dims)  # type: ignore[attr-defined]
        metrics = pair_features(self._space, self._pairs)
        self._stage = Stage(draw.panels(metrics, self._pairs["entails"]))
        training = pd.concat(map(rte, TRAINING[features]))
        self._classifier: EntailmentClassifier | None = None
        # In a few dimensions, nearly every text fills the space; the report says so.
        with suppress(ValueError), warnings.catch_warnings(action="ignore", category=UserWarning):
            model = EntailmentClassifier(self._space, features).fit(training, training["entails"])
            self._trained_on = len(training) - model.n_skipped_
            self._classifier = model if self._trained_on >= 100 else None
        self._prepared = (dims, features)

    def _draw(self, text: str, hypothesis: str, off: set[str]) -> tuple[Projection, float, bytes]:
        shown = text
        if off:
            text = " ".join(word for word in tokenize(text) if word not in off)
            shown = "only: " + ", ".join(word for word in self.words.words if word not in off)
        p, probability = project(self._space, text, hypothesis), np.nan
        if self._classifier is not None and not p.reason:
            pair = pd.DataFrame({"text": [text], "hypothesis": [hypothesis]})
            probability = self._classifier.predict_proba(pair)[0, 1]
        stage = self._stage
        png = stage.frame(lambda: draw.pair(p, probability, (shown, hypothesis), stage.figure))
        return p, probability, png

    def _about(self, probability: float) -> str:
        if self._classifier is None:
            return "Too few RTE pairs can be scored in this space to fit a probability."
        if np.isnan(probability):
            return TOO_WIDE
        return (
            f"Probability of entailment <b>{probability:.2f}</b>, by a model fitted to "
            f"{self._trained_on:,} RTE pairs."
        )

    def _in_words(self, p: Projection, probability: float, changed: bool) -> str:
        if p.reason:
            return f"No score. {escape(p.reason)} {unknown_words(p.unknown_words)}"
        parts = [
            f"Perpendicular length <b>{p.perpendicular_length:.3f}</b>, parallel cosine "
            f"<b>{p.parallel_cosine:.3f}</b>, cosine <b>{p.cosine:.3f}</b>.",
            self._about(probability),
            unknown_words(p.unknown_words),
        ]
        if self.pair.value != OWN and not changed:
            entails = self._pairs["entails"].iloc[self.pair.value]
            parts.append(f"RTE labels this pair <b>{'true' if entails else 'false'}</b>.")
        overflows = len(p.hypothesis.tokens) > draw.WORD_ROWS  # else the picture has them all
        if overflows and (rest := p.word_fits(60)[draw.WORD_ROWS :]):
            shares = (f"{escape(fit.word)} {fit.inside:.0%}" for fit in rest)
            parts.append(f"Further words, and their shares inside: {', '.join(shares)}.")
        return " ".join(parts)
