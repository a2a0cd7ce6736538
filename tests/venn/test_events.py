import math
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog

from wordgeom import venn


@given(st.lists(st.integers(0, 12), min_size=6, max_size=6), st.booleans())
def test_bounds_and_refusals_agree_with_linear_programming(twelfths, shrink_pairs):
    six = np.array(twelfths) / 12
    if shrink_pairs:
        six[3:] *= np.minimum(six[[0, 0, 1]], six[[1, 2, 2]])
    a, b, c = venn.OUTCOMES.T
    rows = [a, b, c, a * b, a * c, b * c, np.ones(8)]
    low, high = (linprog(sign * a * b * c, A_eq=rows, b_eq=[*six, 1]) for sign in (1, -1))
    if low.success:
        assert venn.bounds(*six) == pytest.approx((low.fun, -high.fun), abs=1e-9)
    else:
        with pytest.raises(ValueError, match="No three events"):
            venn.bounds(*six)


@pytest.mark.parametrize(
    ("six", "rule"),
    [
        ((1.5, 0.5, 0.5, 0.2, 0.2, 0.2), "0 ≤ P(A) ≤ 1"),
        ((0.5, 0.5, 0.5, 0.2, -0.1, 0.2), "0 ≤ P(AC) ≤ 1"),
        ((0.5, math.nan, 0.5, 0.2, 0.2, 0.2), "0 ≤ P(B) ≤ 1"),
        ((0.5, 0.1, 0.5, 0.2, 0.2, 0.1), "P(AB) ≤ P(B), which here reads 0.2 ≤ 0.1"),
        ((0.5, 0.5, 1e-9, 0.2, 1.0001e-9, 0), "P(AC) ≤ P(C)"),
        ((0.9, 0.9, 0.1, 0.5, 0.1, 0.1), "P(A) + P(B) − P(AB) ≤ 1"),
        ((0.3, 0.3, 0.3, 0.25, 0.25, 0), "P(AB) + P(AC) − P(BC) ≤ P(A)"),
        ((0.4, 0.4, 0.4, 0, 0, 0), "P(A) + P(B) + P(C) − P(AB) − P(AC) − P(BC) ≤ 1"),
        ((0.5, 0.5, 0.5, [0.2, 0.6], 0.2, 0.2), "at index 1"),
        (("half", 0.5, 0.5, 0.2, 0.2, 0.2), "six numbers"),
        (([0.5] * 2, [0.5] * 3, 0.5, 0.2, 0.2, 0.2), "matching shapes"),
    ],
)
@pytest.mark.parametrize("function", [venn.bounds, venn.center_area, venn.max_entropy, venn.markov])
def test_errors_name_the_broken_inequality(function, six, rule):
    with pytest.raises(ValueError, match=re.escape(rule)):
        function(*six)


def test_rounding_is_forgiven():
    low, high = venn.bounds(0.3, 0.7, 0.3, 0.1 + 0.2, 0.3, 0.3)
    assert low <= high == pytest.approx(0.3)
    assert venn.bounds(0.1, 0.2, 0.7, 0, 0.3 - (0.1 + 0.2), 0) == (0, 0)


def test_frequencies():
    shares = venn.frequencies([0, 1, 0, 1, 1, 1, 1, 0])
    assert shares == {"a": 0.6, "b": 0.4, "c": 0.6, "ab": 0.2, "ac": 0.2, "bc": 0.2, "abc": 0}
    with pytest.raises(ValueError, match="eight outcomes"):
        venn.frequencies([0] * 8)
