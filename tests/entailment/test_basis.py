import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy.linalg import hilbert, orth

from wordgeom import orthonormal_basis
from wordgeom.entailment.basis import gram_schmidt, gram_schmidt_steps

TABLES = arrays(int, array_shapes(min_dims=2, max_dims=2, max_side=7), elements=st.integers(-3, 3))


def test_by_hand():
    basis = orthonormal_basis([[2, 0, 0], [0, 0, 0], [1, 3, 4], [2, 0, 0]])
    np.testing.assert_allclose(basis, [[1, 0, 0], [0, 0.6, 0.8]])


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_sum_adds_no_axis(dtype):
    a, b = np.array([[0.1, 0.2, 0.3], [0.7, 0.1, 0.4]], dtype)
    assert len(orthonormal_basis([a, b, a + b])) == 2


@given(TABLES, st.integers(0, 9))
def test_the_span_is_that_of_the_svd_at_any_lengths(table, seed):
    rng = np.random.default_rng(seed)
    scaled = table * 10 ** rng.uniform(-9, 9, (len(table), 1))
    expected, basis = orth(table.T.astype(float)), orthonormal_basis(scaled)
    np.testing.assert_allclose(basis @ basis.T, np.eye(expected.shape[1]), atol=1e-12)
    np.testing.assert_allclose(basis.T @ basis, expected @ expected.T, atol=1e-10)


def test_a_stack_gives_what_each_list_gives():
    stack = np.random.default_rng(0).standard_normal((4, 6, 9))
    stack[1, 3] = stack[1, 0] - stack[1, 2]
    axes = gram_schmidt(stack)
    assert axes.any(axis=2).sum(axis=1).tolist() == [6, 5, 6, 6]
    for vectors, rows in zip(stack, axes, strict=True):
        expected = orth(vectors.T)
        np.testing.assert_allclose(rows.T @ rows, expected @ expected.T, atol=1e-12)


def test_a_long_list_keeps_its_last_axis():
    vectors = np.random.default_rng(0).standard_normal((2000, 3)) * [1, 1, 0]
    basis = orthonormal_basis([*vectors, [1, 1, 1]])
    np.testing.assert_allclose(basis[2:], [[0, 0, 1]], atol=1e-12)


def test_nearly_dependent_vectors_still_give_right_angles():
    basis = orthonormal_basis(hilbert(8))
    np.testing.assert_allclose(basis @ basis.T, np.eye(8), atol=1e-13)


def test_steps_show_the_working():
    first, second, third = gram_schmidt_steps([[2, 0, 0], [1, 3, 4], [3, 3, 4]])
    np.testing.assert_allclose(
        [first.shadow, second.shadow, second.remainder, second.axis, third.shadow],
        [[0, 0, 0], [1, 0, 0], [0, 3, 4], [0, 0.6, 0.8], [3, 3, 4]],
    )
    assert third.axis is None


def test_nothing_and_nonsense():
    assert orthonormal_basis(np.empty((0, 3))).shape == (0, 3)
    for bad in ([1, 2], [[np.nan]], [["a"]]):
        with pytest.raises(ValueError, match="finite numbers"):
            orthonormal_basis(bad)
