from pathlib import Path
from typing import Any

import click

from wordgeom.cli import chosen_space, options, spreadsheet


@click.command(
    epilog="""\b
Examples:
  wordgeom cohesion essays/ -o cohesion.csv
  wordgeom cohesion answers.xlsx --column essay --space mine.npz"""
)
@click.argument("corpus", type=click.Path(exists=True, path_type=Path))
@chosen_space.option
@spreadsheet.option
@options.corpus_options
@options.plain_warnings()
def cohesion(corpus: Path, space_file: Path | None, output: Path | None, **reading: Any) -> None:
    """Measure how each text's sentences hang together.

    CORPUS is a file, a folder of them, or a table with a text in each row. A file is one text
    unless --split is given. Each text gets a row of CSV: its source, its number of sentences, the
    mean cosine of neighbouring sentences, their mean relevance and informativity against the two
    before, and the share of its words that the space does not know.
    """
    from wordgeom.entailment import discourse
    from wordgeom.text.corpus import read_corpus

    documents = read_corpus(corpus, **reading)
    spreadsheet.check_csv(output, [*documents.files, space_file])
    table = discourse.cohesion(chosen_space.load(space_file), documents)
    options.say(documents.describe())
    spreadsheet.write_csv(table.round(6), output)
    whole = (table["reason"] == "").sum()
    why = " The reason column says what the rest lack." * int(whole < len(table))
    options.say(f"Measured {whole:,} of {len(table):,} texts in full.{why}")
    if foreign := (table["unknown_share"] > 0.25).sum():
        options.say(
            f"In {foreign:,} of them, over a quarter of the words are unknown. "
            "A space from `wordgeom build` on such texts would suit them better."
        )
