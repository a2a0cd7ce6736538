from pathlib import Path
from typing import Any

import click

from wordgeom.cli import chosen_space, options, spreadsheet


@click.command(
    epilog="""\b
Examples:
  wordgeom score pairs.xlsx -o scores.csv
  wordgeom score dev.tsv --entailment 0 --space mine.npz > scores.csv
  wordgeom score answers.csv --model grader.json -o grades.csv"""
)
@click.argument("path", metavar="PAIRS", type=options.FILE)
@chosen_space.option
@options.features
@click.option(
    "--model",
    "model_file",
    type=options.FILE,
    help="A model from `wordgeom train`.  [default: one fitted to RTE]",
)
@spreadsheet.option
@options.pair_options
@options.plain_warnings()
def score(
    path: Path,
    space_file: Path | None,
    features: str | None,
    model_file: Path | None,
    output: Path | None,
    **reading: Any,
) -> None:
    """Score each pair for entailment, or grade answers.

    PAIRS is CSV, TSV, xlsx, JSON, Parquet or RTE XML, with columns such as text (or premise),
    hypothesis and, if you have one, label. Each row is written out as CSV with its probability,
    the evidence, the unsupported words and the paper's metrics. Standard error says which model
    was used, how good it is known to be, and how it did on your labels.

    With a model that grades, the student's answer is the text and the reference the hypothesis.
    """
    if model_file and features:
        raise click.UsageError("A model knows its features: give --model or --features, not both.")
    spreadsheet.check_csv(output, [path, space_file, model_file])

    from wordgeom.cli.score_report import Tally, about_model
    from wordgeom.cli.scoring import Scorer, scored
    from wordgeom.text.pairs import pair_batches

    scorer = Scorer(space_file, model_file, features or "wordnet")
    if model_file and scorer.grades:
        reading["label"] = False
    batches = pair_batches(path, **reading)
    first = next(batches)  # a fault in the file shows now, before a space is built
    space, model = scorer.loaded
    options.say(chosen_space.describe(space, space_file))
    options.say(about_model(model, model_file))
    tally = Tally(model, fitted_to_rte=not model_file)
    spreadsheet.write_parts(map(tally.add, scored(scorer, first, batches)), output)
    options.say(tally.report())
