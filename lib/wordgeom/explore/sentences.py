"""A few words: their diagram, each estimate of how often they meet, and the true count."""

import functools
from collections.abc import Callable
from html import escape
from typing import Any

from wordgeom import venn
from wordgeom.explore.scene import Control, Pointer, Refusal, Scene, Values, View
from wordgeom.plots.panels import sentences as draw
from wordgeom.text.tokens import tokenize

EXAMPLE = ("she", "had", "her")
MOST_WORDS = 8


class Sentences(Scene):
    kind = "sentences"
    hint = (
        "Type “new york city”, then “one of the most”, and point at the circles and the bars. Then "
        "try words that seldom meet, such as “church money water”, and switch smoothing off."
    )

    def __init__(
        self,
        counts: venn.SentenceCounts | None = None,
        held_out: venn.SentenceCounts | None = None,
        words: str = "",
    ) -> None:
        if counts is None and held_out is None:
            counts, held_out = venn.brown_halves()
            self.public = True
        if not (
            isinstance(counts, venn.SentenceCounts) and isinstance(held_out, venn.SentenceCounts)
        ):
            raise ValueError(
                "Give both the sentences to count and those to hold out, each as a "
                "venn.SentenceCounts, or neither."
            )
        self.counts, self.held_out = counts, held_out
        example = EXAMPLE if all(word in counts for word in EXAMPLE) else counts.words[:3]
        self.values = {"words": words or " ".join(example), "smooth": True}
        self._scores = functools.lru_cache(1)(self._score)

    @functools.cached_property
    def public(self) -> bool:  # type: ignore[override]
        """Whether these are the halves of the Brown corpus, as `brown_halves()` gives them."""
        ours = self.counts, self.held_out
        if not 28_000 < len(self.counts) == len(self.held_out) < 29_000:
            return False
        return all(
            a.sentences == b.sentences for a, b in zip(ours, venn.brown_halves(), strict=True)
        )

    def page_data(self) -> Values:
        # Counting needs no order of words, so a page is not given the sentences as written.
        halves = {"counts": self.counts, "held_out": self.held_out}
        return {
            name: [" ".join(sorted(s)) for s in half.sentences] for name, half in halves.items()
        }

    @classmethod
    def from_data(cls, data: Values, space: Any, wordnet: Callable[[], Any] | None) -> Scene:
        if not data:
            return cls()
        counts, held_out = (map(str.split, data[name]) for name in ("counts", "held_out"))
        return cls(venn.SentenceCounts(counts), venn.SentenceCounts(held_out))

    def controls(self, values: Values) -> list[list[Control]]:
        smooth = Control("smooth", "check", "Smooth the pair counts", 180)
        return [[Control("words", "text", "Words"), smooth]]

    def view(self, values: Values, pointer: Pointer) -> View:
        counts, smoothing = self.counts, venn.SMOOTHING * bool(values["smooth"])
        if not 3 <= len(set(tokenize(values["words"]))) <= MOST_WORDS:
            raise Refusal(f"Type between 3 and {MOST_WORDS} different words.", "words")
        try:
            words = counts.known(values["words"])
        except ValueError as error:
            raise Refusal(str(error), "words") from None
        scores = self._scores(words, smoothing)
        singles = {word: counts.count([word]) for word in words}
        three = sorted(sorted(words, key=singles.__getitem__)[:3], key=words.index)
        at = pointer.at if pointer.target == "circles" else None
        table = counts.tables([three], smoothing)[0]
        seen = ", ".join(f"<b>{escape(word)}</b> {count:,}" for word, count in singles.items())
        return View(
            [
                draw.circles(table, three, at, counts.count, smoothed=values["smooth"]),
                draw.counts(scores, pointer.target),
            ],
            f"In {len(counts):,} counted sentences: {seen}. Of {len(self.held_out):,} held-out "
            f"sentences, <b>{scores['observed']:,.0f}</b> hold all {len(words)} words, "
            "in any order."
            + " The circles are the three rarest, where the recursion starts."
            * (len(words) > 3),
        )

    def _score(self, words: tuple[str, ...], smoothing: float) -> dict[str, float]:
        scores = venn.score_arrays(self.counts, self.held_out, [words], smoothing=smoothing)
        return {name: float(column[0]) for name, column in scores.items()}
