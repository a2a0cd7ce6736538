"""Newton's method for many equations at once, with bisection as its safety net."""

from collections.abc import Callable

import numpy as np

# Takes x and the rows of the parameters; gives f(x), f′(x), and a step too short to matter.
Equation = Callable[..., tuple[np.ndarray, np.ndarray, np.ndarray | float]]


def newton(
    f: Equation, x: np.ndarray, low: np.ndarray, high: np.ndarray, *parameters: np.ndarray
) -> np.ndarray:
    """The root of each increasing f between `low` and `high`, from the guess `x`. All are (n,).

    An equation is dropped once it is solved, so no root depends on those solved beside it.
    """
    roots = np.empty_like(x)
    unsolved = np.arange(len(x))
    for _ in range(200):
        with np.errstate(divide="ignore", invalid="ignore"):
            value, slope, tolerance = f(x, *parameters)
            guess = x - value / slope
        low, high = np.where(value < 0, x, low), np.where(value > 0, x, high)
        inside = (low < guess) & (guess < high) | (guess == x)
        guess = np.where(inside, guess, (low + high) / 2)
        going = (np.abs(guess - x) > tolerance) | ~inside & (low < guess) & (guess < high)
        roots[unsolved] = x = guess
        if not going.any():
            return roots
        if not going.all():
            keep = np.flatnonzero(going)
            x, low, high, unsolved = x[keep], low[keep], high[keep], unsolved[keep]
            parameters = tuple(row[..., keep] for row in parameters)
    raise ArithmeticError("Newton's method did not converge.")
