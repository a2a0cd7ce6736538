import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from wordgeom.cli import chosen_space, options

if TYPE_CHECKING:
    import pandas as pd

    from wordgeom.entailment.model import Model
    from wordgeom.lsa.space import Space

FEWEST = 3  # pairs of each kind


@click.command(
    epilog="""\b
Examples:
  wordgeom train labelled.csv -o mine.json
  wordgeom train answers.csv --grade mark -o grader.json
  wordgeom score new.csv --model mine.json -o scores.csv"""
)
@click.argument("path", metavar="PAIRS", type=options.FILE)
@click.option("-o", "--output", required=True, type=options.OUTPUT, help="The .json to write.")
@click.option(
    "--grade",
    metavar="COLUMN",
    help="Learn this column's numeric grades. The student's answer is the text (--text), and the "
    "reference answer the hypothesis (--hypothesis).",
)
@chosen_space.option
@options.features
@options.pair_options
@options.plain_warnings()
def train(
    path: Path,
    output: Path,
    grade: str | None,
    space_file: Path | None,
    features: str | None,
    **reading: Any,
) -> None:
    """Fit a model to your own labels or grades.

    PAIRS is a file as for `wordgeom score`. The model is one small file, for `score --model`, and
    works only with the space that it was fitted in. Standard error says how it did in
    cross-validation. A model that grades is an aid to a grader, and no stand-in for one.
    """
    if grade and features:
        raise click.UsageError("A model that grades has its own features; leave out --features.")
    options.check_output(output, [path, space_file])
    if output.exists() and b'"wordgeom model"' not in output.read_bytes()[:100]:
        raise ValueError(f"{output} exists and is not a model. Give -o another name.")

    from wordgeom.cli.score_report import about_grader
    from wordgeom.entailment.grading import fit_grader
    from wordgeom.text.pairs import other_column, read_pairs

    reading["label"] = False if grade else reading["label"]
    pairs = read_pairs(path, **reading)
    if grade:
        pairs = pairs.assign(grade=_grades(pairs, other_column(pairs, grade)))
    elif min((pairs["entails"].dropna() == kind).sum() for kind in (True, False)) < FEWEST:
        raise ValueError(
            f"Training needs at least {FEWEST} pairs labelled true and {FEWEST} false. Name the "
            "labels' column with --label, or a column of numeric grades with --grade."
        )
    space = chosen_space.load(space_file)
    options.say(chosen_space.describe(space, space_file))
    if grade:
        grader = fit_grader(space, pairs)
        grader.save(output)
        report, used = about_grader(grader), grader.about["trained_on"]
    else:
        model, report = _fit(space, pairs.dropna(subset="entails"), features or "wordnet")
        model.save(output)
        used = model.about["trained_on"]
    left = f" Left out: {len(pairs) - used:,} that are unmarked or cannot be scored."
    options.say(f"{report}\nWrote {output}.{left * (used < len(pairs))}")


def _grades(pairs: "pd.DataFrame", column: str) -> list[float]:
    grades = []
    for number, cell in enumerate(pairs[column].astype(str).str.strip(), 1):
        if cell.lower() in ("", "-", "na", "n/a", "nan"):
            grades.append(float("nan"))
        elif re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+|\d+,\d\d?)([eE][+-]?\d\d?)? ?%?", cell):
            grades.append(float(cell.rstrip("% ").replace(",", ".")))
        else:
            raise ValueError(
                f"The {column} of answer {number:,} is {cell[:40]!r}. A grade must be a number, "
                "or be left empty."
            )
    return grades


def _fit(space: "Space", pairs: "pd.DataFrame", features: str) -> tuple["Model", str]:
    import numpy as np

    from wordgeom.cli.score_report import about_labels, flipped
    from wordgeom.entailment.detection import auc
    from wordgeom.entailment.features import fit_features, pair_features, space_list
    from wordgeom.entailment.model import Model

    x = pair_features(space, pairs, features).dropna()
    y, p = pairs["entails"][x.index].to_numpy(bool), np.empty(len(x))
    if min(y.sum(), (~y).sum()) < FEWEST:
        raise ValueError(f"Only {len(y):,} pairs can be scored in this space, too few of one kind.")
    # Dealt out like cards, one kind after the other, so that each fold has its share of both.
    shuffled = np.random.default_rng(0).permutation(len(y))
    fold = shuffled[np.argsort(y[shuffled], kind="stable")].argsort() % 10
    for held_out in (fold == k for k in set(fold.tolist())):
        p[held_out] = fit_features(x[~held_out], y[~held_out], features, 1).probability(x[held_out])
    about = {"trained_on": len(y), "accuracy": float(np.mean((p > 0.5) == y)), "auc": auc(y, p)}
    model = Model(space_list(space, features), features, fit_features(x, y, features, 1), about)
    shared = pair_features(None, pairs.loc[x.index], "overlap")["overlap"].to_numpy()
    return model, "\n".join(
        [about_labels("In 10-fold cross-validation", y, p), *flipped(y, shared)]
    )
