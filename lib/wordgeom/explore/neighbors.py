"""A word or phrase and its nearest words, as the dimensions change."""

import warnings
from html import escape

import ipywidgets as widgets
import pandas as pd

from wordgeom.explore.base import Explorer, paragraph, row
from wordgeom.explore.controls import dims_slider, typed, unknown_words
from wordgeom.lsa.neighborhood import neighborhood
from wordgeom.lsa.space import Space, UnknownWordsWarning
from wordgeom.plots import space as draw
from wordgeom.plots.stage import Stage

COMMON = 20  # occurrences


class NeighborsExplorer(Explorer):
    """The twelve nearest words as a list and a map."""

    alt = (
        "The twelve words nearest to a chosen word: bars of their cosines, and dots round a "
        "centre, each as far from it as its angle from that word."
    )

    def __init__(self, space: Space, text: str = "") -> None:
        if not isinstance(space, Space):
            raise ValueError(
                "Neighbours need a space with a vocabulary, such as wg.default_space()."
            )
        self._whole = self._space = space
        self._stage = Stage(draw.neighbor_panels())
        text = text or ("music" if "music" in space else space.top_words(1, 1).index[0])
        self.text = widgets.Text(text, description="Phrase")
        self.dims = dims_slider(space, [2, 3, 5, 10, 20, 50, 100, 200])
        enough = space.counts is not None and (space.counts >= COMMON).sum() > 500
        self.common = widgets.Checkbox(
            bool(enough),
            description="no rare words",
            disabled=not enough,
            indent=False,
            layout={"width": "125px"},
        )
        controls = [self.text, self.dims, self.common]
        super().__init__(
            "Lower the dimensions: at 10 only the broad topic is left, and at 2 everything is "
            "near everything. Then try “bank”, and “river bank”.",
            [row(*controls)],
            controls,
            report_height=46,
        )

    def _nearest(self, text: str) -> pd.DataFrame:
        with warnings.catch_warnings(action="ignore", category=UnknownWordsWarning):
            return neighborhood(self._space, text, min_count=COMMON if self.common.value else 1)

    def redraw(self) -> None:
        text = typed(self.text)
        if self._space.dims == self.dims.value:
            near = self._nearest(text)
        else:
            with self.working("Changing the dimensions…"):
                self._space = self._whole.truncate(self.dims.value)
                near = self._nearest(text)
        figure = self._stage.figure
        self.picture.value = self._stage.frame(lambda: draw.neighbors(near, text, figure))
        self.report.value = paragraph(
            f"{unknown_words(self._space.embed(text).unknown)} Nearest to “{escape(text)}” in "
            f"{self._space.dims} dimensions: {escape(', '.join(near['word']))}."
        )
