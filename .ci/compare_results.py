"""Fail if a fresh reproduction differs from the committed one by more than machines do.

    python .ci/compare_results.py COMMITTED FRESH

Another processor rounds the space differently, which moves a few answers across a threshold. So
numbers get some room. A verdict gets none.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from wordgeom.claims import Record, listed_claims, read_results, verdict

FEW = 20  # a statement with no more cases than this must hold in exactly as many


def differences(committed: Path, fresh: Path) -> Iterator[str]:
    before, after, claims = read_results(committed), read_results(fresh), listed_claims()
    for key in sorted(before.keys() | after.keys()):
        if key not in before or key not in after or key not in claims:
            missing = committed if key not in before else fresh if key in claims else "the claims"
            yield f"{key}: not in {missing}"
            continue
        old, new = before[key], after[key]
        # The committed verdict is the stored one, so that a changed rule or threshold shows too.
        was, now = old.get("verdict") or verdict(claims[key], old), verdict(claims[key], new)
        if was != now:
            yield f"{key}: the verdict was '{was}', and is now '{now}'"
        old_numbers, new_numbers = numbers(old), numbers(new)
        for name in sorted(old_numbers.keys() | new_numbers.keys()):
            x, y = old_numbers.get(name), new_numbers.get(name)
            if x is None or y is None or abs(x - y) > room(name, old, claims[key]):
                yield f"{key}: {name} was {x}, and is now {y}"


def numbers(record: Record) -> dict[str, float]:
    ends = dict(zip(("low", "high"), record.get("interval", ()), strict=False))
    return {name: record[name] for name in ("value", "holds", "cases") if name in record} | ends


def room(name: str, record: Record, claim: Record) -> float:
    if name in ("holds", "cases"):
        return 0 if record["cases"] <= FEW else max(1, 0.01 * record["cases"])
    if "tolerance" in claim:
        return claim["tolerance"]
    if "interval" in record:
        low, high = record["interval"]
        return (0.05 if name == "value" else 0.1) * (high - low)
    return 0 if float(record["value"]).is_integer() else 0.03 * abs(record["value"])


if __name__ == "__main__":
    if found := list(differences(*map(Path, sys.argv[1:]))):
        sys.exit("\n".join([*found, "If that is meant, commit what `make reproduce` wrote."]))
    print("The reproduction agrees with the committed results.")
