import itertools
import math

import numpy as np
import pandas as pd
import pytest

from wordgeom import venn
from wordgeom.venn import many_events

SETS = {"A": 1200, "B": 800, "C": 450}
PAIRS = {("A", "B"): 300, ("A", "C"): 150, ("B", "C"): 120}


def counted(regions):
    """The arguments of `overlap`, for an array with an axis for each set: out, then in."""
    axes = range(regions.ndim)
    sets = {f"s{i}": regions.take(1, i).sum() for i in axes}
    both = itertools.combinations(axes, 2)
    pairs = {(f"s{i}", f"s{j}"): regions.take(1, j).take(1, i).sum() for i, j in both}
    return sets, pairs, regions.sum()


def test_three_sets():
    found = venn.overlap(SETS, PAIRS, total=5000)
    assert (found.low, found.high) == (0, 120)
    x = found.estimate  # no three-way interaction: the odd and even regions have equal products
    odd = x * (750 + x) * (380 + x) * (180 + x)
    assert odd == pytest.approx((300 - x) * (150 - x) * (120 - x) * (3120 - x))
    area = venn.center_area(0.24, 0.16, 0.09, 0.06, 0.03, 0.024)
    assert found.chen == pytest.approx(5000 * 0.63 * (area + area**2))
    assert found.chen_possible and "impossible" not in repr(found)


def test_pairs_may_come_in_any_order_and_from_pandas():
    turned = {(y, x): n for (x, y), n in reversed(PAIRS.items())}
    assert venn.overlap(pd.Series(SETS), pd.Series(turned), 5000) == venn.overlap(SETS, PAIRS, 5e3)


def test_chen_is_marked_when_impossible_and_absent_with_no_layout():
    nested = venn.overlap(SETS, {("A", "B"): 800, ("A", "C"): 450, ("B", "C"): 400}, 5000)
    assert nested.low == nested.estimate == nested.high == 400
    assert not nested.chen_possible and "impossible" in repr(nested)
    flat = venn.overlap(
        *[dict.fromkeys("ABC", 200), dict(zip(PAIRS, (120, 45, 120), strict=True))], 1000
    )
    assert (flat.low, flat.high) == (40, 45) and math.isnan(flat.chen)


@pytest.mark.parametrize(("n", "rarity"), [(4, 0), (5, -3), (5, -8), (8, -1), (12, 0)])
def test_a_world_of_pairwise_effects_is_recovered(n, rarity):
    rng = np.random.default_rng(n)
    x = np.array(list(itertools.product((0, 1), repeat=n)))
    effects = np.triu(rng.normal(size=(n, n))) / 2 + rarity * np.eye(n)
    regions = 1e6 * np.exp(np.vecdot(x @ effects, x) - 2 * n * (n > 8))
    found = venn.overlap(*counted(regions.reshape([2] * n)))
    assert found.estimate == pytest.approx(regions[-1], rel=1e-5)


@pytest.mark.parametrize("seed", range(30))
def test_the_truth_is_in_the_range_even_with_empty_regions(seed):
    rng = np.random.default_rng(seed)
    shape = [2] * (3 + seed % 4)
    regions = rng.integers(1, 10 ** (1 + seed % 7), shape) * (rng.random(shape) < 0.4)
    regions.flat[0] += 10 ** (seed % 10)
    sets, pairs, total = counted(regions)
    found = venn.overlap(sets, pairs, total)
    assert found.low <= regions.flat[-1] <= found.high
    counts = np.array([*sets.values(), *pairs.values()], float)
    even = many_events.most_even(len(sets), counts, total)
    fitted = many_events.memberships(len(sets))[1:] @ even
    assert fitted == pytest.approx(counts, rel=1e-6, abs=1e-6)
    if len(sets) == 3:  # the closed forms and the general method check each other
        assert many_events.exact_range(3, counts, total) == pytest.approx((found.low, found.high))
        assert even[-1] == pytest.approx(found.estimate, abs=1e-6)


def test_four_sets_can_be_impossible_though_any_three_are_not():
    sets, pairs = dict.fromkeys("ABCD", 30), dict.fromkeys(itertools.combinations("ABCD", 2), 0)
    assert venn.overlap(sets, pairs, 120).high == 0
    with pytest.raises(ValueError, match="not all 4 at once"):
        venn.overlap(sets, pairs, 119)


@pytest.mark.parametrize(
    ("sets", "pairs", "total", "message"),
    [
        (SETS, PAIRS, None, "Give total"),
        (SETS, PAIRS, 1000, r"A holds more than the total \(1,200 > 1,000\)"),
        (SETS, PAIRS, 1800, "in A, B or C than the total"),
        (SETS, PAIRS | {("B", "C"): 500}, 5000, "both C and B than in C"),
        (SETS, PAIRS | {("A", "C"): 450, ("B", "C"): 450}, 5000, "A and B share too few"),
        (SETS, {("A", "B"): 300}, 5000, r"\('A', 'C'\) has none"),
        (SETS, PAIRS | {("B", "A"): 1}, 5000, "given twice"),
        (SETS, PAIRS | {("A", "D"): 1}, 5000, "not a pair"),
        (SETS | {"A": "1,200"}, PAIRS, 5000, "must be a count"),
        (SETS | {"A": math.nan}, PAIRS, 5000, "must be a count"),
        ([1200, 800, 450], PAIRS, 5000, "dictionary"),
        (dict.fromkeys(range(13), 1), {}, 5000, "3 to 12 sets"),
    ],
)
def test_bad_counts_are_named(sets, pairs, total, message):
    with pytest.raises(ValueError, match=message):
        venn.overlap(sets, pairs, total)


def test_counts_given_as_probabilities_point_here():
    with pytest.raises(ValueError, match=r"venn\.overlap"):
        venn.max_entropy(1200, 800, 450, 300, 150, 120)
