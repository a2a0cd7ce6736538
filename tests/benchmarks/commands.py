"""What a reader waits for at a terminal, from start to exit."""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import corpora
import pandas as pd
from measure import best_time, row

from wordgeom.entailment import rte_pairs
from wordgeom.files import cache_folder
from wordgeom.workbook.starter import lay_out


def seconds(command, folder, runs=2, env=None):
    words = [sys.executable, "-m", "wordgeom", *command.split()]
    run = partial(subprocess.run, words, cwd=folder, env=env, check=True, capture_output=True)
    return best_time(run, runs)[0]


def reproduction():
    """Set-up fetches the pages' runtime. All else is built in the first run."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as cache:
        lay_out(Path(folder))
        Path(cache, "runtime").symlink_to(cache_folder() / "runtime")
        for when in ("the first time", "again"):
            took = seconds("reproduce", folder, 1, os.environ | {"WORDGEOM_CACHE": cache})
            row(f"`reproduce`, {when}", f"{took:.0f} s", "", "", "120 s", took < 120)


def commands():
    with tempfile.TemporaryDirectory() as name:
        folder, pairs = Path(name), rte_pairs("test")[["text", "hypothesis", "entails"]]
        lay_out(folder)
        pairs.to_csv(folder / "pairs.csv", index=False)
        graded = pairs.assign(grade=5 * pairs["entails"]).drop(columns="entails")
        graded.to_csv(folder / "graded.csv", index=False)
        pd.DataFrame({"text": corpora.small()[:4000]}).to_csv(folder / "news.csv", index=False)
        town, essays = "data/examples/town", "data/examples/essays"
        sizes = {
            "`build`": (f"build {town} --dims 8 -o a.npz", "build news.csv -o a.npz"),
            "`train`": ("train data/examples/pairs.csv -o a.json", "train pairs.csv -o a.json"),
            "`train --grade`": tuple(
                f"train {file} --grade grade -o a.json"
                for file in ("data/examples/answers.csv", "graded.csv")
            ),
            "`cohesion`": (f"cohesion {essays}", "cohesion news.csv"),
            "`search --support`": tuple(f"search {c} rain --support" for c in (town, "news.csv")),
        }
        for work, both in sizes.items():
            small, large = (seconds(command, folder) for command in both)
            large_one = f"{len(pairs):,} rows" if "train" in work else "4,000 paragraphs"
            print(f"| {work}: the example; {large_one} | {small:.1f} s; {large:.1f} s | | | | |")
        export = "export notebooks/03_basis_metrics.ipynb"
        still, live = (seconds(export + option, folder) for option in ("", " --live"))
        print(f"| `export` of notebook 03; with `--live` | {still:.1f} s; {live:.1f} s | | | | |")
