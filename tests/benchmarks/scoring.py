"""`wordgeom score` beside the first release's, which is taken from the repository's history."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd
from measure import race, row

from wordgeom.entailment import rte_pairs

ROOT = Path(__file__).parents[2]
RELEASE = "a1ca0c2"


def distinct_pairs(n):
    """RTE's pairs over and over, with a word of its own added to each text in each round."""
    pairs = pd.concat([rte_pairs("dev"), rte_pairs("test")])[["text", "hypothesis"]]
    rounds = (pairs.assign(text=pairs["text"] + f" {k}") for k in range(n // len(pairs) + 1))
    return pd.concat(rounds).head(n)


def run(path, env=None):
    """Seconds, and the gigabytes of the largest process."""
    command = [sys.executable, "-m", "wordgeom", "score", path, "-o", path.with_name("out.csv")]
    start = time.perf_counter()
    process = subprocess.Popen(command, env=env, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e9


def scoring():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        archive = subprocess.check_output(["git", "archive", RELEASE, "lib"], cwd=ROOT)
        subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
        old = os.environ | {"PYTHONPATH": str(folder / "lib")}
        paths = {n: folder / f"{n}.csv" for n in (10, 50_000, 200_000)}
        for n, path in paths.items():
            distinct_pairs(n).to_csv(path, index=False)
        run(paths[10]), run(paths[10], old)  # each builds its space and fits its model
        small, large = (run(paths[n]) for n in (10, 50_000))
        race("`score`, 10 pairs", small[0], "0.1.0", run(paths[10], old)[0], 1)
        race("`score`, 50,000 pairs", large[0], "0.1.0", run(paths[50_000], old)[0], 3)
        peak = run(paths[200_000])[1]
        work, beside = "`score`'s peak memory, 200,000 pairs", f"50,000: {large[1]:.2f} GB"
        row(work, f"{peak:.2f} GB", beside, "", "flat", peak < 1.1 * large[1])
