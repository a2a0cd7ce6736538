"""How words come to be near each other, and how to lay a word's neighbours out flat."""

from typing import TYPE_CHECKING

import numpy as np

from wordgeom.lsa.space import Space
from wordgeom.text.embedding import unit

if TYPE_CHECKING:
    import pandas as pd


def seats(space: Space, text: str, words: list[str]) -> np.ndarray:
    """A place round a circle for each neighbour of `text`, with similar words side by side."""
    if len(words) < 3 or space.dims < 3:
        return np.arange(len(words))
    query = unit(space.embed(text).vectors.sum(axis=0))
    near = unit(np.array([space.vector(word) for word in words]))
    away = near - np.outer(near @ query, query)
    plane = np.linalg.svd(away - away.mean(axis=0), full_matrices=False)[0]
    return np.arctan2(plane[:, 1], plane[:, 0]).argsort().argsort()


def cosine_by_dims(space: Space, a: str, b: str) -> "pd.Series":
    """The cosine between two texts in the space's first 1, 2, 3, … dimensions."""
    import pandas as pd

    x, y = space.vector(a), space.vector(b)
    lengths = np.sqrt(np.cumsum(x * x) * np.cumsum(y * y))
    cosines = np.cumsum(x * y) / np.where(lengths > 0, lengths, np.nan)
    return pd.Series(cosines, np.arange(1, space.dims + 1), name=f"{a} · {b}")
