"""The matrix products of the decomposition, shared among threads.

SciPy's sparse products use one core, and BLAS's idle threads spin on the others. So BLAS is held
to one thread while one pool does both kinds of product.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import pairwise

import numpy as np
from joblib import cpu_count
from scipy import sparse
from threadpoolctl import threadpool_limits


class Products:
    """Products with a tall sparse A, cut into bands of rows with as many entries in each."""

    def __init__(self, a: sparse.csr_array, threads: int, each: Callable[..., Iterator]) -> None:
        self.shape, self.dtype = a.shape, a.dtype
        self._threads, self._each = threads, each
        cuts = np.searchsorted(a.indptr, np.arange(threads) * a.nnz // threads)
        self._rows = [slice(*ends) for ends in pairwise([*cuts, a.shape[0]])]
        self._bands = list(each(lambda rows: a[rows].tocsc(), self._rows))

    def gram(self, block: np.ndarray, images: np.ndarray | None = None) -> np.ndarray:
        """AᵀA times each row of `block`. On the way, A times each fills a column of `images`."""
        columns = np.ascontiguousarray(block.T)

        def product(band: sparse.csc_array, rows: slice) -> np.ndarray:
            image = band @ columns
            if images is not None:
                images[rows] = image
            return np.ascontiguousarray((band.T @ image).T)

        total, *others = self._each(product, self._bands, self._rows)
        for other in others:
            total += other
        return total

    def overlaps(self, basis: np.ndarray, w: np.ndarray) -> np.ndarray:
        """basis @ w.T"""
        parts = np.array_split(basis, self._threads)
        return np.vstack(list(self._each(lambda part: part @ w.T, parts)))

    def combine(self, coefficients: np.ndarray, basis: np.ndarray) -> np.ndarray:
        """coefficients.T @ basis"""
        result = np.empty((coefficients.shape[1], basis.shape[1]), basis.dtype)
        parts = (np.array_split(x, self._threads, axis=1) for x in (basis, result))
        list(self._each(lambda part, out: np.matmul(coefficients.T, part, out=out), *parts))
        return result


@contextmanager
def products(a: sparse.csr_array) -> Iterator[Products]:
    if a.nnz < 50_000:  # handing work to a thread would cost more than the work
        yield Products(a, 1, map)
        return
    threads = min(cpu_count(), 8)
    with threadpool_limits(1, "blas"), ThreadPoolExecutor(threads) as pool:
        yield Products(a, threads, pool.map)
