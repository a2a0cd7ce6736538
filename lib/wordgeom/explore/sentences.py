"""A few words: their diagram, each estimate of how often they meet, and the true count."""

from html import escape

import ipywidgets as widgets

from wordgeom import venn
from wordgeom.explore.base import Explorer, paragraph, row
from wordgeom.plots import sentences as draw
from wordgeom.plots.stage import Stage
from wordgeom.text.tokens import tokenize

EXAMPLE = ("she", "had", "her")
MOST_WORDS, MOST_CHARACTERS = 8, 1000


class SentenceExplorer(Explorer):
    """Estimates from `counts` against `held_out`; by default, the halves of the Brown corpus."""

    alt = "The Venn diagram of three words, and bars for each estimate beside the true count."

    def __init__(
        self,
        counts: venn.SentenceCounts | None = None,
        held_out: venn.SentenceCounts | None = None,
        words: str = "",
    ) -> None:
        if counts is None and held_out is None:
            counts, held_out = venn.brown_halves()
        if counts is None or held_out is None:
            raise ValueError("Give both the sentences to count and those to hold out, or neither.")
        self.counts, self.held_out = counts, held_out
        if not words:
            words = " ".join(EXAMPLE if all(w in counts for w in EXAMPLE) else counts.words[:3])
        self.words = widgets.Text(words, description="Words", layout={"width": "460px"})
        self.smooth = widgets.Checkbox(
            True, description="Smooth the pair counts", indent=False, layout={"width": "200px"}
        )
        self._stage = Stage(draw.words_backdrop())
        super().__init__(
            "Type “new york city”, then “one of the most”. Then switch smoothing off and try "
            "words that seldom meet, such as “old water music”.",
            [row(self.words, self.smooth)],
            [self.words, self.smooth],
            report_height=66,
        )

    def redraw(self) -> None:
        text = self.words.value
        if len(text) > MOST_CHARACTERS or not 3 <= len(set(tokenize(text))) <= MOST_WORDS:
            raise ValueError(f"Type between 3 and {MOST_WORDS} different words.")
        words = self.counts.known(text)
        smoothing = venn.SMOOTHING if self.smooth.value else 0
        scores = venn.score(self.counts, self.held_out, [words], smoothing=smoothing).iloc[0]
        rarest = sorted(words, key=self.counts.count)[:3]
        three = [word for word in words if word in rarest]
        table = self.counts.tables([three], smoothing)[0]
        left, right = self._stage.figure.axes

        def both_panels() -> None:
            draw.draw_words(left, table, three)
            draw.draw_counts(right, scores)

        self.picture.value = self._stage.frame(both_panels)
        seen = ", ".join(f"<b>{escape(word)}</b> {self.counts.count([word]):,}" for word in words)
        self.report.value = paragraph(
            f"In {len(self.counts):,} counted sentences: {seen}.<br>"
            f"Of {len(self.held_out):,} held-out sentences, <b>{scores['observed']:,.0f}</b> hold "
            f"all {len(words)} words, in any order."
            + " The circles are the three rarest, where the recursion starts."
            * (len(words) > 3)
        )
