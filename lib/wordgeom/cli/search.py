from pathlib import Path
from typing import Any

import click

from wordgeom.cli import chosen_space, options, spreadsheet


@click.command(
    epilog="""\b
Examples:
  wordgeom search book/ "how cells divide" -n 3
  wordgeom search book/ "Mitosis makes two cells." --support -o evidence.csv"""
)
@click.argument("corpus", type=click.Path(exists=True, path_type=Path))
@click.argument("query")
@click.option(
    "-n",
    type=click.IntRange(min=1),
    default=10,
    show_default=True,
    metavar="N",
    help="How many passages to give.",
)
@click.option(
    "--support",
    is_flag=True,
    help="Take QUERY as a claim: add the probability that each passage entails it, the evidence, "
    "and the claim's unsupported words.",
)
@click.option(
    "--model",
    "model_file",
    type=options.FILE,
    help="A model from `wordgeom train`; implies --support.  [default: fitted to RTE]",
)
@chosen_space.option
@spreadsheet.option
@options.corpus_options
@options.plain_warnings()
def search(
    corpus: Path,
    query: str,
    n: int,
    support: bool,
    model_file: Path | None,
    space_file: Path | None,
    output: Path | None,
    **reading: Any,
) -> None:
    """Find the passages that best match a query or a claim.

    CORPUS is a file, a folder of them, or a table. A passage is a paragraph, or a table's row.
    The best are written as CSV, best first, each with its source and a score of at most 1, which
    mixes shared words with meaning.
    """
    from wordgeom.entailment.model import Model
    from wordgeom.entailment.saved import load_model
    from wordgeom.search import Index
    from wordgeom.text.corpus import read_corpus

    documents = read_corpus(corpus, **reading)
    spreadsheet.check_csv(output, [*documents.files, space_file, model_file])
    space = chosen_space.load(space_file)
    model = load_model(model_file, space) if model_file else None
    if not isinstance(model, Model | None):
        raise ValueError(f"{model_file} grades answers. Give a model that was trained on labels.")
    index = Index(space, documents)
    options.say(documents.describe())
    found = index.support(query, n, model) if support or model else index.search(query, n)
    spreadsheet.write_csv(found.round(6), output)
    nothing = " None has anything in common with the query." * found.empty
    options.say(f"Searched {len(index):,} passages.{nothing}")
