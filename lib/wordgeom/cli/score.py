from pathlib import Path
from typing import Any

import click

from wordgeom.cli import options


@click.command(
    epilog="""\b
Examples:
  wordgeom score pairs.xlsx -o scores.csv
  wordgeom score dev.tsv --entailment 0 --space mine.npz > scores.csv"""
)
@click.argument("path", metavar="PAIRS", type=options.FILE)
@click.option(
    "--space",
    "space_file",
    type=options.FILE,
    help="A space from `wordgeom build`.  [default: the workbook's, built on first use]",
)
@click.option(
    "--features",
    type=click.Choice(["residual", "paper", "cosine", "overlap"]),
    default="residual",
    show_default=True,
    help="What the model sees: each hypothesis word's distance from the text's span, Olney and "
    "Cai's two metrics, the cosine, or shared words.",
)
@click.option(
    "-o", "--output", type=options.OUTPUT, help="A .csv to write.  [default: standard output]"
)
@click.option("--text", metavar="COLUMN", help="The column of texts, if its name is unusual.")
@click.option("--hypothesis", metavar="COLUMN", help="The column of hypotheses, likewise.")
@click.option("--label", metavar="COLUMN", help="The column of labels, likewise.")
@click.option(
    "--entailment",
    type=click.Choice([0, 1, 2]),
    help="If the labels are numbers, the one for entailment: 0 in GLUE, 1 in many others.",
)
@options.sheet
@options.encoding
@options.plain_warnings()
def score(
    path: Path, space_file: Path | None, features: str, output: Path | None, **reading: Any
) -> None:
    """Say how likely each text is to entail its hypothesis.

    PAIRS is CSV, TSV, xlsx, JSON Lines or RTE XML, with columns such as text (or premise),
    hypothesis and, if you have one, label. Each row is written out as CSV with its metrics,
    probability and unknown words. Standard error says which model was used, how accurate it is
    known to be, and how it did on your labels.
    """
    from wordgeom.files import atomic_write
    from wordgeom.text.pairs import read_pairs

    if output:
        options.check_output(output, [path, space_file])
        if output.suffix.lower() != ".csv":
            raise ValueError("The scores are written as CSV. Give -o a name that ends in .csv.")
    pairs = read_pairs(path, **reading)

    from wordgeom.cli import score_report as report
    from wordgeom.cli.rte_model import rte_model
    from wordgeom.lsa.default import default_space
    from wordgeom.lsa.space import load_space

    space = load_space(space_file) if space_file else default_space(progress=True)
    model = rte_model(space, features)
    options.say(report.about_model(model, space, space_file.name if space_file else "default"))
    scores = report.score_pairs(model, space, pairs)
    table = report.as_csv(pairs, scores)
    if output:
        with atomic_write(output) as file:
            # Without the mark, Excel garbles accents.
            file.write(table if table.isascii() else b"\xef\xbb\xbf" + table)
    else:
        click.echo(table, nl=False)
    options.say(report.about_scores(pairs, scores))
