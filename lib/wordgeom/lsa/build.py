"""From raw text to a space: count, weigh, decompose."""

from collections.abc import Iterable

import numpy as np
from scipy import sparse
from tqdm import tqdm

from wordgeom.checks import whole_number
from wordgeom.lsa.counts import count_words
from wordgeom.lsa.settings import Settings
from wordgeom.lsa.space import Space
from wordgeom.lsa.svd import truncated_svd
from wordgeom.lsa.weighting import check_weighting, weigh
from wordgeom.text.corpus import Corpus
from wordgeom.text.tokens import STOP_WORDS, many_texts, stop_list


def build_space(
    documents: Iterable[str],
    dims: int = 300,
    *,
    stop_words: Iterable[str] | None = STOP_WORDS,
    weighting: str = "log-entropy",
    min_count: int = 1,
    progress: bool = False,
) -> Space:
    """The LSA space of `documents`, which are read once and never all held in memory.

    `weighting` is "log-entropy", "tf-idf" or "count". Words that occur fewer than `min_count`
    times in all are left out. `progress` shows bars on standard error.
    """
    many_texts(documents, "documents")
    dims, min_count = whole_number("dims", dims), whole_number("min_count", min_count)
    check_weighting(weighting)
    stops = stop_list(stop_words)

    with tqdm(
        documents, "Counting words", unit=" documents", disable=not progress, delay=0.3
    ) as reading:
        words, counts = count_words(reading, stops, min_count)
    n_words, n_documents = counts.shape
    size = f"{n_documents:,} documents and {n_words:,} distinct words"
    size += f" (with min_count={min_count})" if min_count > 1 else ""
    if dims > min(counts.shape):
        raise _too_small(size, dims, min(counts.shape))
    totals = counts.sum(axis=1).astype(np.int64)
    matrix, weights = weigh(counts, weighting)
    del counts

    u, s = _decompose(matrix, dims, progress)
    # Beyond the rank the columns of U are arbitrary, and would be noise in every vector.
    if (rank := int(np.count_nonzero(s > 1e-9 * s[0]))) < dims:
        raise _too_small(f"{size}, some of which only repeat others", dims, rank)
    # Likewise the row of a word that no dimension reaches is the solver's error, not a meaning.
    kept = np.vecdot(u, u) * s[0] ** 2
    u[kept < 1e-10 * matrix.power(2).sum(axis=1)] = 0

    name = documents.name if isinstance(documents, Corpus) else ""
    settings = Settings(name, n_documents, weighting, min_count, stop_words=stops)
    return Space(tuple(words), np.ascontiguousarray(u), weights, s.astype(float), totals, settings)


def _decompose(
    matrix: sparse.csr_array, dims: int, progress: bool
) -> tuple[np.ndarray, np.ndarray]:
    """U and the singular values, with care where `dims` cuts through equal ones."""
    k = dims + 1
    while True:
        k = min(k, *matrix.shape)
        u, s, _ = truncated_svd(matrix, k, progress=progress)
        tied = np.abs(s - s[dims - 1]) < 1e-6 * s[dims - 1]
        if k == min(matrix.shape) or not tied[-1]:
            break
        k += 8 * (k - dims)
    if tied[dims:].any():
        from scipy.linalg import qr

        # Any rotation of the tied columns is valid, and half of a random one would relate
        # unrelated documents. Pivoting points each column at the words of one.
        u[:, tied] = u[:, tied] @ qr(u[:, tied].T, mode="economic", pivoting=True)[0]
    return u[:, :dims], s[:dims]


def _too_small(size: str, dims: int, most: int) -> ValueError:
    advice = f"Ask for at most {most:,}, or add text." if most else "Add more text."
    return ValueError(f"The corpus is too small for {dims:,} dimensions: it has {size}. {advice}")
