"""The paper's experiment: many copies, each the frequencies seen in a run of random trials."""

import math
from numbers import Real
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from wordgeom.checks import whole_number
from wordgeom.venn.center import center_area
from wordgeom.venn.estimators import area_to_probability
from wordgeom.venn.events import OUTCOMES, SIX, frequencies

if TYPE_CHECKING:
    import pandas as pd

MODELS = ("fair", "independent", "dependent")
CHUNK = 8_000  # copies to a task. Each has its own seed, so it is the same wherever it runs.
MAX_TRIALS = 10**15  # counts up to here are exact as floats
MAX_COPIES = 10**8  # 6.4 GB of results


def simulate(
    trials: float = 10_000,
    copies: int = 32_000,
    model: str = "fair",
    seed: int = 0,
    highest: float = 1.0,
) -> "pd.DataFrame":
    """A row for each copy: a, b, c, ab, ac, bc, abc, and the centre's area (NaN if no layout).

    "fair" tosses three fair coins. "independent" gives each copy three coins whose chances are
    uniform below `highest`. "dependent" gives each copy any distribution on the eight outcomes,
    all equally likely. `trials=math.inf` gives the probabilities themselves, with no noise.
    A seed gives the same coins whatever the number of trials.
    """
    import pandas as pd
    from joblib import Parallel, delayed

    tasks = _tasks(trials, copies, model, seed, highest)
    return pd.DataFrame(_joined(Parallel()(delayed(_chunk)(*task) for task in tasks)))


def simulate_arrays(
    trials: float = 10_000,
    copies: int = 32_000,
    model: str = "fair",
    seed: int = 0,
    highest: float = 1.0,
) -> dict[str, np.ndarray]:
    """The columns of `simulate`, made in this process and with NumPy alone."""
    return _joined([_chunk(*task) for task in _tasks(trials, copies, model, seed, highest)])


def fit_k(area: ArrayLike, probability: ArrayLike) -> float:
    """The least-squares k in P ≈ kS + kS². Copies with no layout are left out."""
    x, y = _both_known(area_to_probability(area, k=1), probability)
    if not x.any():
        raise ValueError("k cannot be fitted: the centre is empty in every copy.")
    return float((x * y).sum() / (x * x).sum())


def rms_error(estimate: ArrayLike, probability: ArrayLike) -> float:
    """The root-mean-square error. Copies with no layout are left out."""
    x, y = _both_known(estimate, probability)
    return float(np.sqrt(np.mean((x - y) ** 2)))


def _tasks(trials: float, copies: int, model: str, seed: int, highest: float) -> list[tuple]:
    """The arguments of each `_chunk`."""
    if model not in MODELS:
        raise ValueError(f"model must be one of {', '.join(MODELS)}, not {model!r}.")
    if not (isinstance(highest, Real) and 0 < highest <= 1):
        raise ValueError(f"highest must be a probability above 0, not {highest!r}.")
    if highest != 1 and model != "independent":
        raise ValueError('highest applies only to model="independent".')
    if trials != math.inf:
        trials = whole_number("trials", trials, 1, MAX_TRIALS)
    copies = whole_number("copies", copies, 1, MAX_COPIES)
    sizes = [min(CHUNK, copies - start) for start in range(0, copies, CHUNK)]
    seeds = np.random.SeedSequence(whole_number("seed", seed, 0, 2**64)).spawn(len(sizes))
    return [(trials, size, model, highest, seed) for size, seed in zip(sizes, seeds, strict=True)]


def _chunk(
    trials: float, copies: int, model: str, highest: float, seed: np.random.SeedSequence
) -> dict[str, np.ndarray]:
    rng = np.random.default_rng(seed)
    if model == "dependent":
        outcomes = rng.dirichlet(np.ones(8), copies)
    else:
        shape = (copies, 1, 3)
        coins = np.full(shape, 0.5) if model == "fair" else rng.uniform(0, highest, shape)
        outcomes = np.where(OUTCOMES, coins, 1 - coins).prod(axis=-1)
    # One multinomial draw has the distribution of the tally of that many single trials.
    shares = frequencies(outcomes if trials == math.inf else rng.multinomial(int(trials), outcomes))
    return shares | {"area": center_area(*(shares[name] for name in SIX))}


def _joined(chunks: list[dict[str, np.ndarray]]) -> dict[str, np.ndarray]:
    return {name: np.concatenate([chunk[name] for chunk in chunks]) for name in chunks[0]}


def _both_known(first: ArrayLike, second: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    x, y = np.asarray(first, dtype=float), np.asarray(second, dtype=float)
    if x.shape != y.shape:
        raise ValueError(f"Give one value of each for every copy, not {x.shape} and {y.shape}.")
    known = np.isfinite(x) & np.isfinite(y)
    if not known.any():
        raise ValueError("There is no copy with a layout. Simulate more copies or more trials.")
    return x[known], y[known]
