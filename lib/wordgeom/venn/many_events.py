"""The range and the maximum-entropy estimate for n sets, exactly, from all 2ⁿ regions.

`counts` are those of the n sets and then of their pairs: AB, AC, ..., BC, ...
"""

import itertools

import numpy as np


def memberships(n: int) -> np.ndarray:
    """(1 + sets + pairs, regions): is a region part of the total, of each set, of each pair?

    The first region is in no set, and the last is in all of them.
    """
    sets = np.array(list(itertools.product((0.0, 1.0), repeat=n))).T
    return np.array([np.ones(2**n), *sets, *(x * y for x, y in itertools.combinations(sets, 2))])


def exact_range(n: int, counts: np.ndarray, total: float) -> tuple[float, float]:
    """The least and the most that the last region can hold: two linear programmes."""
    from scipy.optimize import linprog

    unit = 2.0 ** (np.frexp(counts.max())[1] - 20)  # the solver's tolerances are absolute
    total = min(total, counts[:n].sum())  # any more are in no set, whatever the overlaps
    last, known = np.arange(2**n) == 2**n - 1, np.r_[total, counts] / unit
    least, most = (linprog(sign * last, A_eq=memberships(n), b_eq=known) for sign in (1.0, -1.0))
    if not (least.success and most.success):
        raise ValueError(
            f"No sets have these counts: any three of them can be, but not all {n} at once. "
            "Check the pairs and the total."
        )
    return max(least.x[-1], 0) * unit, max(most.x[-1], 0) * unit


def most_even(n: int, counts: np.ndarray, total: float) -> np.ndarray:
    """The count in each region that has the greatest entropy.

    Its logarithm is a sum of one term for each set and pair that the region is part of.
    Newton's method finds the terms, starting from independence.
    """
    parts, known = memberships(n), np.r_[total, counts]
    p = (counts[:n, None] / total).clip(1e-15, 1 - 1e-15)
    logs = np.log(total) + np.log(np.where(parts[1 : n + 1], p, 1 - p)).sum(axis=0)
    for _ in range(200):
        regions = np.exp(logs)
        slopes = (parts * regions) @ parts.T
        scale = np.sqrt(slopes.diagonal() + known) + 1e-150
        terms = np.linalg.lstsq(slopes / scale / scale[:, None], (known - parts @ regions) / scale)
        step = (terms[0] / scale) @ parts
        if regions @ step**2 < 1e-14 * counts[:n].min():
            break
        # Far from the answer, a whole step overshoots.
        while step.max() > 50 or regions @ (np.expm1(step) - step) > 0.75 * regions @ step**2:
            step /= 2
        logs += step
    return np.exp(logs)
