"""The check on a setting that must be a whole number."""

import math
from numbers import Real
from typing import Any


def whole_number(name: str, value: Any, lowest: int = 1, highest: float | None = None) -> int:
    """`value` as an int, if it is a whole number in this range. 1e8 is one; True is not."""
    number: Any = value if isinstance(value, Real) and not isinstance(value, bool) else math.nan
    if not lowest <= number <= (math.inf if highest is None else highest) or number % 1 != 0:
        limits = f"of at least {lowest}" if highest is None else f"from {lowest} to {highest:,}"
        raise ValueError(f"{name} must be a whole number {limits}, not {value!r}.")
    return int(number)
