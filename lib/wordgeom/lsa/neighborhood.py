"""How words come to be near each other, and how to lay a word's neighbours out flat."""

import numpy as np
import pandas as pd

from wordgeom.lsa.space import Space
from wordgeom.text.embedding import unit


def neighborhood(space: Space, text: str, n: int = 12, min_count: int = 1) -> pd.DataFrame:
    """`space.neighbors` with a `seat` round a circle, so that similar words sit side by side."""
    near = space.neighbors(text, n, min_count)
    if len(near) < 3 or space.dims < 3:
        return near.assign(seat=np.arange(len(near)))
    query = unit(space.embed(text).vectors.sum(axis=0))
    words = unit(np.array([space.vector(word) for word in near["word"]]))
    away = words - np.outer(words @ query, query)
    plane = np.linalg.svd(away - away.mean(axis=0), full_matrices=False)[0]
    return near.assign(seat=np.arctan2(plane[:, 1], plane[:, 0]).argsort().argsort())


def cosine_by_dims(space: Space, a: str, b: str) -> pd.Series:
    """The cosine between two texts in the space's first 1, 2, 3, … dimensions."""
    x, y = space.vector(a), space.vector(b)
    lengths = np.sqrt(np.cumsum(x * x) * np.cumsum(y * y))
    cosines = np.cumsum(x * y) / np.where(lengths > 0, lengths, np.nan)
    return pd.Series(cosines, np.arange(1, space.dims + 1), name=f"{a} · {b}")
