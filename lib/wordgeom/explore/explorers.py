"""The seven explorers, as a notebook calls them."""

from collections.abc import Sequence

import pandas as pd
from numpy.typing import ArrayLike

from wordgeom import venn
from wordgeom.explore import gram_schmidt, neighbors, projection, sentences, simulation, threshold
from wordgeom.explore.notebook import Explorer
from wordgeom.explore.venn import Venn
from wordgeom.lsa.space import Space
from wordgeom.text.embedding import WordSpace


class NeighborsExplorer(Explorer):
    """The twelve words nearest to `text`, as a list and a map. Also `dims` and `common`."""

    def __init__(self, space: Space, text: str = "") -> None:
        super().__init__(neighbors.Neighbors(space, text))


class GramSchmidtExplorer(Explorer):
    """Vector, shadow, remainder, new axis: four steps for each of up to three 3-D `vectors`.

    Typed `words` are looked up in `space`, or else in the default space.
    """

    def __init__(self, vectors: ArrayLike | None = None, space: WordSpace | None = None) -> None:
        super().__init__(gram_schmidt.GramSchmidt(vectors, space))


class ProjectionExplorer(Explorer):
    """The triangle, each word's share of it, and the probability of entailment.

    `features` is the model that it opens on: "paper", "residual" or "wordnet".
    """

    def __init__(
        self,
        space: WordSpace,
        text: str = projection.TEXT,
        hypothesis: str = projection.HYPOTHESIS,
        features: str = "paper",
    ) -> None:
        super().__init__(projection.Projection(space, text, hypothesis, features))


class ThresholdExplorer(Explorer):
    """Say "true" when the `probability` of a pair is above `threshold`, and see what follows."""

    def __init__(self, labels: ArrayLike, probability: ArrayLike) -> None:
        super().__init__(threshold.Threshold(labels, probability))


class VennExplorer(Explorer):
    """Circles for `six`, (a, b, c, ab, ac, bc). Its boxes are `sliders["a"]` to `sliders["bc"]`."""

    def __init__(self, six: Sequence[float] | None = None) -> None:
        super().__init__(Venn() if six is None else Venn(six))
        self.sliders = {name: self.controls[name] for name in venn.SIX}


class SimulationExplorer(Explorer):
    """Controls for `trials`, `model` and `k`."""

    def __init__(self) -> None:
        super().__init__(simulation.Simulation())

    @property
    def runs(self) -> pd.DataFrame:
        """The copies on show."""
        values = self.session.values
        runs = simulation.simulated(values["model"], values["trials"])
        return pd.DataFrame(runs).drop(columns="order")


class SentenceExplorer(Explorer):
    """Estimates from `counts` against `held_out`; by default, the halves of the Brown corpus."""

    def __init__(
        self,
        counts: venn.SentenceCounts | None = None,
        held_out: venn.SentenceCounts | None = None,
        words: str = "",
    ) -> None:
        scene = sentences.Sentences(counts, held_out, words)
        super().__init__(scene)
        self.counts, self.held_out = scene.counts, scene.held_out
