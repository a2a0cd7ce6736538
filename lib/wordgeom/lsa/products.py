"""The matrix products of the decomposition, shared among threads.

SciPy's sparse products use one core, and BLAS's idle threads spin on the others. So BLAS is held
to one thread while one pool does both kinds of product.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
from joblib import cpu_count
from scipy import sparse
from threadpoolctl import ThreadpoolController


class Products:
    """Products with a tall sparse A, whose rows are dealt out to the threads like cards."""

    def __init__(self, a: sparse.csr_array) -> None:
        self.shape, self.dtype = a.shape, a.dtype
        # For a small matrix, handing work to a thread would cost more than the work.
        self._threads = min(cpu_count(), 8) if a.nnz > 50_000 else 1
        self._pool = ThreadPoolExecutor(self._threads)
        self._each = self._pool.map if self._threads > 1 else map
        self._rows = [slice(first, None, self._threads) for first in range(self._threads)]
        self._hands = list(self._each(lambda rows: a[rows].tocsc(), self._rows))

    def __enter__(self) -> "Products":
        self._limit = _blas().limit(limits=1, user_api="blas")
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown()
        self._limit.restore_original_limits()

    def eigh(self, upper: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Eigenvalues and vectors of a symmetric matrix: the one job that BLAS shares out best."""
        with _blas().limit(limits=self._limit.get_original_num_threads()["blas"]):
            return np.linalg.eigh(upper, UPLO="U")

    def gram(self, block: np.ndarray, images: np.ndarray | None = None) -> np.ndarray:
        """AᵀA times each row of `block`. On the way, A times each fills a column of `images`."""
        columns = np.ascontiguousarray(block.T)

        def product(hand: sparse.csc_array, rows: slice) -> np.ndarray:
            image = hand @ columns
            if images is not None:
                images[rows] = image
            return np.ascontiguousarray((hand.T @ image).T)

        total, *others = self._each(product, self._hands, self._rows)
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


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")
