import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordgeom import venn


def table_of(distribution):
    """Singles and pairs of a distribution over the 2ⁿ outcomes."""
    n = round(math.log2(len(distribution)))
    outcomes = np.array(list(itertools.product((0, 1), repeat=n)))
    return (outcomes.T * distribution) @ outcomes / sum(distribution)


def independent(singles):
    table = np.outer(singles, singles)
    np.fill_diagonal(table, singles)
    return table


def test_max_entropy_agrees_with_iterative_proportional_fitting():
    truth = np.random.default_rng(0).dirichlet(np.full(8, 2), 50)
    cube, fitted = truth.reshape(-1, 2, 2, 2), np.ones((50, 2, 2, 2))
    for axis in [1, 2, 3] * 500:
        fitted *= cube.sum(axis, keepdims=True) / fitted.sum(axis, keepdims=True)
    shares = venn.frequencies(truth)
    estimate = venn.max_entropy(*(shares[name] for name in venn.SIX))
    assert estimate == pytest.approx(fitted[:, 1, 1, 1], rel=1e-9)


@given(st.lists(st.sampled_from([1e-9, 1e-4, 0.3, 0.9, 1, 0]), min_size=3, max_size=3))
def test_the_classical_estimators_are_exact_for_independent_events(singles):
    a, b, c = singles
    for estimator in (venn.max_entropy, venn.independence, venn.markov, venn.kirkwood):
        assert estimator(a, b, c, a * b, a * c, b * c) == pytest.approx(a * b * c, rel=1e-9, abs=0)


def test_closed_forms():
    six = a, b, c, ab, ac, bc = 0.35, 0.25, 0.15, 0.11, 0.06, 0.05
    assert venn.independence(*six) == pytest.approx(a * b * c)
    assert venn.markov(*six) == pytest.approx(ab * bc / b)
    assert venn.kirkwood(*six) == pytest.approx(ab * ac * bc / (a * b * c))
    assert venn.area_to_probability([0.5, 0], k=2) == pytest.approx([1.5, 0])


def test_recursion_is_the_papers_for_four_events():
    table = table_of(np.random.default_rng(1).dirichlet(np.full(16, 20)))
    (a, ab, ac, ad), (_, b, bc, bd), (_, _, c, cd), (_, _, _, d) = table

    def by_area(*six):
        return venn.area_to_probability(venn.center_area(*six))

    for method, step in (("venn", by_area), ("max_entropy", venn.max_entropy)):
        expected = step(ab, c, d, step(a, b, c, ab, ac, bc), step(a, b, d, ab, ad, bd), cd)
        assert venn.joint(table, method, "given") == pytest.approx(expected)


def test_recursion_copes_with_many_events():
    singles = np.linspace(0.01, 0.9, 100)
    assert venn.joint(independent(singles)) == pytest.approx(singles.prod(), rel=1e-8, abs=0)
    assert venn.joint(independent(singles), "venn") < singles.prod()


@pytest.mark.parametrize("method", venn.METHODS)
def test_one_and_two_events_need_no_estimate(method):
    assert venn.joint([[0.3]], method) == pytest.approx(0.3)
    pair = venn.joint([[0.3, 0.1], [0.1, 0.2]], method)
    assert pair == pytest.approx(0.06 if method == "independence" else 0.1)


@pytest.mark.parametrize("method", ["venn", "max_entropy"])
@given(st.lists(st.sampled_from([0, 0, 0, 1, 5, 1e6]), min_size=32, max_size=32).filter(any))
def test_recursion_always_gives_a_probability_below_each_single(method, weights):
    table = table_of(weights)
    assert 0 <= venn.joint(table, method) <= table.diagonal().min() * (1 + 1e-9)


def test_the_default_order_ignores_how_events_are_listed():
    table = table_of(np.random.default_rng(2).dirichlet(np.ones(16)))
    tables = [table[np.ix_(p, p)] for p in itertools.permutations(range(4))]
    assert np.ptp(venn.joint(tables)) == 0 < np.ptp(venn.joint(tables, order="given"))


def test_rules_for_a_step_with_no_layout_or_outside_the_range():
    no_layout = [[0.2, 0.12, 0.045], [0.12, 0.2, 0.12], [0.045, 0.12, 0.2]]
    assert math.isnan(venn.center_area(0.2, 0.2, 0.2, 0.12, 0.045, 0.12))
    assert venn.joint(no_layout, "venn") == venn.joint(no_layout, "max_entropy")
    assert venn.joint(np.full((3, 3), 0.2), "venn") == pytest.approx(0.2)  # not 0.63 × 0.24


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([0.1, 0.2],), "must be"),
        (([[0.1, 0.2], [0.2, 0.5]],), "Each pair"),
        (([[0.5, 0.1], [0.2, 0.5]],), "symmetric"),
        (([[math.nan]],), "probabilities"),
        (([[0.5]], "guess"), "method must be one of"),
        (([[0.5]], "venn", "any"), "order must be one of"),
    ],
)
def test_bad_tables(arguments, message):
    with pytest.raises(ValueError, match=message):
        venn.joint(*arguments)
