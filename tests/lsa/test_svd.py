import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy import sparse

from wordgeom.lsa import svd, truncated_svd


def planted(values, rows=600, columns=450):
    rng = np.random.default_rng(0)
    u, v = (np.linalg.qr(rng.standard_normal((n, len(values))))[0] for n in (rows, columns))
    return u * values @ v.T


def scattered(rows, columns, density=0.03):
    return sparse.random_array((rows, columns), density=density, rng=0).toarray()


def check(dense, k):
    u, s, vt = truncated_svd(sparse.csr_array(dense), k)
    expected = np.linalg.svd(dense, compute_uv=False)
    floor = 1e-12 * expected[0]
    assert (u.shape, vt.shape) == ((len(dense), k), (k, dense.shape[1]))
    np.testing.assert_allclose(s, expected[:k], rtol=1e-5, atol=floor)
    assert (np.diff(s) <= 0).all()
    np.testing.assert_allclose(u.T @ u, np.eye(k), atol=2e-5)
    np.testing.assert_allclose(vt @ vt.T, np.eye(k), atol=2e-5)
    for residual in (dense @ vt.T - u * s, dense.T @ u - vt.T * s):
        assert (np.linalg.norm(residual, axis=0) <= 3e-5 * s + 2 * floor).all()
    assert (u.max(axis=0) >= -u.min(axis=0)).all()


CASES = {
    "tall": lambda: (scattered(2500, 700, 0.04), 40),
    "wide": lambda: (scattered(500, 1500), 40),
    "one value": lambda: (scattered(900, 700), 1),
    "rank below k": lambda: (planted(np.linspace(5, 1, 12)), 40),
    "rank one": lambda: (np.ones((500, 400)), 20),
    "zero": lambda: (np.zeros((300, 250)), 5),
    "duplicate documents": lambda: (np.tile(scattered(800, 30, 0.1), 12), 45),
    "more equal values than a block": lambda: (
        planted(np.r_[9, 8, np.full(70, 5.0), np.linspace(4, 0.1, 350)]),
        80,
    ),
    "equal values across the cut": lambda: (
        planted(np.r_[9, np.full(90, 5.0), np.linspace(4, 0.1, 300)]),
        50,
    ),
    "repeated diagonal": lambda: (np.diag(np.repeat([4.0, 3, 2, 1], [40, 100, 200, 500])), 150),
    "identity": lambda: (np.eye(700), 60),
    "flat": lambda: (planted(np.linspace(1, 0.999, 450)), 25),
    "flat at the top": lambda: (planted(1 - np.linspace(0, 1, 450) ** 2), 10),
    "fairly steep": lambda: (planted(0.93 ** np.arange(450)), 50),
    "steep": lambda: (planted(0.6 ** np.arange(450)), 45),
    "one giant": lambda: (planted(np.r_[1e7, np.linspace(2, 1, 400)]), 30),
    "empty rows and columns": lambda: (np.pad(scattered(400, 300), ((50, 9), (3, 70))), 30),
    "every value": lambda: (scattered(400, 230), 230),
    "every value, wide": lambda: (scattered(210, 300), 210),
    "huge entries": lambda: (1e100 * scattered(400, 300), 10),
    "minute entries": lambda: (1e-100 * scattered(400, 300), 10),
}


@pytest.mark.parametrize("case", CASES)
def test_agrees_with_dense_svd(case):
    check(*CASES[case]())


@given(arrays(int, array_shapes(min_dims=2, max_dims=2, max_side=22), elements=st.integers(-3, 3)))
def test_tiny_matrices(dense):
    check(dense, min(dense.shape))
    check(dense, 1)


def test_a_rerun_gives_the_same_bits():
    matrix = sparse.csr_array(scattered(2500, 700, 0.04))
    for first, second in zip(truncated_svd(matrix, 20), truncated_svd(matrix, 20), strict=True):
        np.testing.assert_array_equal(first, second)


def test_an_unconverged_answer_is_never_returned(monkeypatch):
    monkeypatch.setattr(svd, "MAX_RESTARTS", 0)
    with pytest.raises(ArithmeticError, match="did not converge"):
        truncated_svd(CASES["flat at the top"]()[0], 10)


@pytest.mark.parametrize("k", [0, 4, 1.5, "2", True])
def test_bad_k(k):
    with pytest.raises(ValueError, match="from 1 to 3"):
        truncated_svd(np.eye(3), k)


def test_missing_entries_are_refused():
    with pytest.raises(ValueError, match="finite"):
        truncated_svd(np.array([[1, np.nan]]), 1)
