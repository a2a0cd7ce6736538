"""The largest singular values and vectors of a sparse matrix, converged, by block Lanczos.

For a tall A, the right singular vectors are the eigenvectors of G = AᵀA. Lanczos grows an
orthonormal basis Q by multiplying its newest vectors by G, and reads the answer off the small
matrix QGQᵀ. Taking a block of vectors at a time turns all the work into matrix products.
Vectors are rows throughout.
"""

from typing import Any

import numpy as np
from scipy import sparse
from tqdm import tqdm

from wordgeom.checks import whole_number
from wordgeom.lsa.products import Products

TOLERANCE = 1e-5  # ‖Aᵀu − σv‖ ≤ TOLERANCE·σ, so σ is within that share of a true singular value
ZERO = 1e-12  # a singular value this far below the largest is rounding
BLOCK = 16
MAX_RESTARTS = 500

Triplets = tuple[np.ndarray, np.ndarray, np.ndarray]


def truncated_svd(matrix: Any, k: int, *, progress: bool = False) -> Triplets:
    """u (m, k), s (k,) descending and vt (k, n) of a sparse or dense (m, n) matrix.

    The largest entry of each column of u is positive, and a rerun gives the same bits. The
    result is float32 where that met the tolerance on a large matrix, and float64 otherwise.
    """
    if np.ndim(matrix) != 2:
        raise ValueError("The matrix must be two-dimensional.")
    a = sparse.csr_array(matrix)
    if a.dtype.kind not in "biuf" or not np.isfinite(a.data).all():
        raise ValueError("The matrix must have finite real entries.")
    k = whole_number("k", k, 1, min(a.shape))
    wide = a.shape[0] < a.shape[1]
    tall = a.T.tocsr() if wide else a
    scale = float(np.abs(a.data).max(initial=0)) or 1.0  # so that squares cannot overflow

    with tqdm(desc="Decomposing", unit=" vectors", disable=not progress, delay=0.3) as bar:
        for dtype in (np.float32, np.float64) if min(a.shape) > 200 else (np.float64,):
            entries = ((tall.data / scale).astype(dtype), tall.indices, tall.indptr)
            if found := _solve(sparse.csr_array(entries, tall.shape), k, bar):
                break
        else:
            raise ArithmeticError("The decomposition did not converge.")
    u, s, vt = (found[2].T, found[1], found[0].T) if wide else found
    signs = np.where(u.max(axis=0) >= -u.min(axis=0), 1, -1).astype(u.dtype)
    u *= signs
    vt *= signs[:, None]
    return np.ascontiguousarray(u), s.astype(float) * scale, vt


def _solve(matrix: sparse.csr_array, k: int, bar: tqdm) -> Triplets | None:
    """The triplets, if their residuals, measured against A itself, meet the tolerance."""
    with Products(matrix) as a:
        vt = _leading_eigenvectors(a, k, bar)
        if vt is None:
            return None
        u = np.empty((a.shape[0], k), a.dtype)
        s, residual = np.empty((2, k))
        for part in (slice(i, i + 2 * BLOCK) for i in range(0, k, 2 * BLOCK)):
            image = a.gram(vt[part], images=u[:, part])
            theta = np.einsum("ij,ij->i", image, vt[part], dtype=float)
            image -= theta.astype(a.dtype)[:, None] * vt[part]
            s[part], residual[part] = np.sqrt(np.abs(theta)), np.sqrt(np.vecdot(image, image))
    if a.dtype == np.float32:
        if not s.all():
            return None
        u /= s.astype(a.dtype)
        residual /= s
        s = np.minimum.accumulate(s)  # rounding can swap equal values
    else:  # dividing by a tiny σ would leave u far from orthogonal
        u, s, rotation = np.linalg.svd(u, full_matrices=False)
        vt = rotation @ vt
        residual = np.linalg.norm(matrix.T @ u - vt.T * s, axis=0)
    return (u, s, vt) if (residual <= TOLERANCE * s + ZERO * s[0]).all() else None


def _leading_eigenvectors(a: Products, k: int, bar: tqdm) -> np.ndarray | None:
    """Run Lanczos, keep what is certain, and run it again on what is left. Once is the rule."""
    kept = np.empty((0, a.shape[1]), a.dtype)
    block, largest = BLOCK, 0.0
    while len(kept) < k:
        theta, vectors = _lanczos(a, kept, k - len(kept), block, largest, bar)
        largest = max(largest, theta[0])
        certain = len(theta)
        if theta[0] > ZERO**2 * largest:
            # Squaring hides small singular values until the large ones are out of the way.
            certain = int(np.count_nonzero(theta >= _resolution(a.dtype) * theta[0]))
            if certain < len(theta) and a.dtype == np.float32:
                return None
            # A block finds no more copies of a value than it has vectors, so some may be missing.
            first, last = theta[: max(certain - block + 1, 0)], theta[block - 1 : certain]
            crowded = (first - last <= TOLERANCE * first) & (last > theta[-1] * (1 + TOLERANCE))
            if crowded.any():
                certain, block = int(crowded.argmax()) + block, 2 * block
        kept = np.vstack([kept, vectors[:certain]]) if len(kept) else vectors[:certain]
    return kept


def _lanczos(
    a: Products, kept: np.ndarray, k: int, block: int, largest: float, bar: tqdm
) -> tuple[np.ndarray, np.ndarray]:
    """The k largest eigenvalues of G, and their vectors, among vectors orthogonal to `kept`."""
    n, dtype = kept.shape[1], kept.dtype
    rng = np.random.default_rng(len(kept))
    capacity = min(n - len(kept), 5 * k + 12 * block)
    everything = np.empty((len(kept) + capacity, n), dtype)
    everything[: len(kept)] = kept
    q = everything[len(kept) :]
    h = np.zeros((capacity, capacity))  # the upper triangle of QGQᵀ

    new = _orthonormalize(a, rng.standard_normal((block, n), dtype), kept, rng)
    size, previous, check_at, restarts = 0, 0, 3 * k + 4 * block, 0
    while restarts <= MAX_RESTARTS:
        start, size = size, size + len(new)
        q[start:size] = new
        w = a.gram(new)
        bar.update(len(new))
        # In exact arithmetic, G times a block overlaps only that block and the one before.
        overlap = q[previous:size] @ w.T
        w -= overlap.T @ q[previous:size]
        h[previous:size, start:size], previous = overlap, start
        new = _orthonormalize(a, w, everything[: len(kept) + size], rng)

        full = size + len(new) > capacity
        if size < check_at and len(new) and not full:
            continue
        theta, y = a.eigh(h[:size, :size])
        theta, y = np.maximum(theta[::-1], 0), y[:, ::-1].astype(dtype)
        # All that G·(yᵀQ) holds outside the basis is the last block's share of w.
        residual = np.linalg.norm((new @ w.T) @ y[start:size, :k], axis=0)
        resolved = np.maximum(theta[:k], _resolution(dtype) * theta[0])
        allowed = 0.5 * (TOLERANCE * resolved + ZERO * np.sqrt(largest * resolved))
        unconverged = int(np.count_nonzero(residual > allowed))
        if not unconverged:
            return theta[:k], a.combine(y[:, :k], q[:size])
        if full:  # start again from the best vectors so far
            best = k + (size - k) // 3
            q[:best] = a.combine(y[:, :best], q[:size])
            h[:] = 0
            h[:best, :best] = np.diag(theta[:best])
            size, previous, restarts = best, 0, restarts + 1
        check_at = size + max(size // 12, 4 * unconverged)  # a check costs several steps
    raise ArithmeticError("The decomposition did not converge.")


def _orthonormalize(
    a: Products, w: np.ndarray, basis: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Orthonormal rows that span what `w` adds to `basis`; random ones where it adds nothing."""
    n, eps = w.shape[1], np.finfo(w.dtype).eps
    width = min(len(w), n - len(basis))
    while width:
        before = float(np.sqrt(np.vecdot(w, w).max()))
        overlaps = a.overlaps(basis, w)
        w = (w - a.combine(overlaps, basis)).astype(float)
        w = np.linalg.eigh(w @ w.T)[1][:, -width:].T @ w
        lengths = np.sqrt(np.vecdot(w, w))
        # Where much has cancelled, scaling up magnifies the rounding: go round again.
        settled = lengths.min() > max(0.05 * before, 2 * float(np.linalg.norm(overlaps)))
        for row in np.flatnonzero(lengths <= eps * before):
            w[row], lengths[row] = rng.standard_normal(n), np.sqrt(n)
        w = (w / lengths[:, None]).astype(basis.dtype)
        if settled:
            break
    return w[:width]


def _resolution(dtype: np.dtype) -> float:
    """How far below G's largest eigenvalue another can still be found accurately."""
    return float(np.sqrt(np.finfo(dtype).eps))
