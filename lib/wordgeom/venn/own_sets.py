"""How many items are in all of some sets, when only the sets and their pairs were counted."""

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from wordgeom.venn import many_events
from wordgeom.venn.center import center_area
from wordgeom.venn.estimators import area_to_probability, max_entropy
from wordgeom.venn.events import ROUNDING, bounds

MAX_SETS = 12  # which have 4,096 regions


@dataclass(frozen=True, repr=False)
class Overlap:
    """What the counts say of the items in every set. All of its numbers are counts."""

    sets: dict[str, float]
    pairs: dict[tuple[str, str], float]  # in the order of `sets`: AB, AC, BC
    total: float
    low: float
    high: float
    estimate: float  # by maximum entropy
    chen: float  # kS + kS²; NaN for more than three sets, or if no circles have these overlaps

    @property
    def chen_possible(self) -> bool:
        """Whether Chen's estimate lies in the range."""
        return self.low <= self.chen <= self.high

    def diagram(self) -> Any:
        """A matplotlib figure: the range with its estimates and, for three sets, the circles."""
        from wordgeom.plots.overlap import diagram

        return diagram(self)

    def __repr__(self) -> str:
        estimate, chen = as_count(self.estimate), as_count(self.chen)
        said = f"{as_range(self)} are in all of {', '.join(map(str, self.sets))}."
        said += f" Maximum entropy estimates {estimate}."
        if not math.isnan(self.chen):
            said += f" Chen's method gives {chen}"
            said += "." if self.chen_possible else ", which is impossible."
        elif len(self.sets) == 3:
            said += " Chen's method gives nothing, since no three circles have these overlaps."
        return said

    def _repr_mimebundle_(self, **_: Any) -> Any:
        from wordgeom.plots import show

        return show(self.diagram(), alt=repr(self))._repr_mimebundle_()


def overlap(
    sets: Mapping[str, float], pairs: Mapping[tuple[str, str], float], total: float | None = None
) -> Overlap:
    """The range and the estimates of the number of items that are in all the `sets`.

    `sets` gives each name its count, and `pairs` each two names the count in both, whatever
    other sets those items are in. `total` counts all items, even those in no set.
    """
    if total is None:
        raise ValueError(
            "Give total=, the number of items in all, even those in no set: the estimate "
            "depends on it."
        )
    total, sets = _count("total", total), _counts("sets", sets)
    if not 3 <= len(sets) <= MAX_SETS or not total:
        raise ValueError(f"Give 3 to {MAX_SETS} sets, and a total above 0.")
    pairs = _every_pair(sets, _counts("pairs", pairs))
    _check_counts(sets, pairs, total)
    counts = np.array([*sets.values(), *pairs.values()])
    if len(sets) == 3:
        six = counts / total
        low, high = total * np.array(bounds(*six))
        estimate, chen = total * max_entropy(*six), total * area_to_probability(center_area(*six))
    else:
        low, high = many_events.exact_range(len(sets), counts, total)
        estimate = many_events.most_even(len(sets), counts, total)[-1] if low < high else low
        chen = math.nan
    digits = 12 - math.ceil(math.log10(counts.max() or 1))  # 120, and not 119.99999999999999
    low, high = (round(float(end), digits) + 0.0 for end in (low, high))
    return Overlap(sets, pairs, total, low, high, min(max(float(estimate), low), high), chen)


def as_count(x: float) -> str:
    """A count as it is written: whole from 100 up, and to three figures below."""
    return f"{x:,.0f}" if abs(x) >= 100 else f"{x:.3g}"


def as_range(found: Overlap) -> str:
    """The possible range, to open a sentence."""
    low, high = as_count(found.low), as_count(found.high)
    return f"Between {low} and {high}" if found.low < found.high else f"Exactly {high}"


def _count(name: str, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) <= 1e15:
        raise ValueError(f"{name} must be a count from 0 to 1e15, not {value!r:.60}.")
    return float(value)


def _counts(name: str, given: Any) -> dict[Any, float]:
    if not hasattr(given, "items"):
        example = '{"A": 120, ...}' if name == "sets" else '{("A", "B"): 30, ...}'
        raise ValueError(f"{name} must be a dictionary of counts, such as {example}.")
    return {key: _count(f"{name}[{key!r}]", value) for key, value in given.items()}


def _every_pair(sets: dict[str, float], given: dict[Any, float]) -> dict[tuple[str, str], float]:
    """The pairs in the order of the sets, whichever way round each was given."""
    wanted = {frozenset(pair): pair for pair in itertools.combinations(sets, 2)}
    pairs: dict[tuple[str, str], float] = {}
    for key, count in given.items():
        names = key if isinstance(key, tuple | frozenset) and len(key) == 2 else ()
        if not (pair := wanted.get(frozenset(names))):
            raise ValueError(f"{key!r} is not a pair of the sets {', '.join(map(repr, sets))}.")
        if pairs.setdefault(pair, count) != count:
            raise ValueError(f"The pair {pair!r} is given twice, with different counts.")
    if missing := [pair for pair in wanted.values() if pair not in pairs]:
        raise ValueError(f"Give a count for every pair, even if it is 0. {missing[0]!r} has none.")
    return {pair: pairs[pair] for pair in wanted.values()}


def _check_counts(
    sets: dict[str, float], pairs: dict[tuple[str, str], float], total: float
) -> None:
    """The inequalities of `valid_probabilities`, told in the reader's own names and counts."""

    def at_most(count: float, most: float, why: str) -> None:
        if count > most * (1 + ROUNDING):
            raise ValueError(f"No sets have these counts: {why} ({count:,.15g} > {most:,.15g}).")

    both = pairs | {(y, x): count for (x, y), count in pairs.items()}
    for x in sets:
        at_most(sets[x], total, f"{x} holds more than the total")
    for (x, y), count in both.items():
        at_most(count, sets[x], f"more are in both {x} and {y} than in {x}")
        at_most(sets[x] + sets[y] - count, total, f"more are in {x} or {y} than the total")
    for x, y, z in itertools.permutations(sets, 3):
        why = f"{y} and {z} share too few, so their parts of {x} would be more than all of it"
        at_most(both[x, y] + both[x, z] - both[y, z], sets[x], why)
        covered = sets[x] + sets[y] + sets[z] - both[x, y] - both[x, z] - both[y, z]
        at_most(covered, total, f"more are in {x}, {y} or {z} than the total")
