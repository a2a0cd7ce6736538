"""The seven explorers, as a notebook calls them."""

from collections.abc import Sequence

from wordgeom import venn
from wordgeom.explore.notebook import Explorer
from wordgeom.explore.venn import Venn


class VennExplorer(Explorer):
    """Circles for `six` = (a, b, c, ab, ac, bc). The boxes are `sliders["a"]` to `sliders["bc"]`."""

    def __init__(self, six: Sequence[float] | None = None) -> None:
        super().__init__(Venn() if six is None else Venn(six))
        self.sliders = {name: self.controls[name] for name in venn.SIX}
