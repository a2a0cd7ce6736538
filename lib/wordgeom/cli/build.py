from pathlib import Path
from typing import Any

import click

from wordgeom.cli import options


@click.command(
    epilog="""\b
Examples:
  wordgeom build reports/ -o reports.npz
  wordgeom build reviews.csv.gz --column body --dims 100 -o reviews.npz"""
)
@click.argument("corpus", type=click.Path(exists=True, path_type=Path))
@click.option(
    "-o",
    "--output",
    required=True,
    type=options.OUTPUT,
    help="The space to write, such as mine.npz.",
)
@click.option(
    "--dims",
    type=click.IntRange(min=1),
    default=300,
    show_default=True,
    metavar="N",
    help="Dimensions; no more than there are documents.",
)
@click.option(
    "--weighting",
    type=click.Choice(["log-entropy", "tf-idf", "count"]),
    default="log-entropy",
    show_default=True,
    help="How counts are weighted.",
)
@click.option(
    "--min-count",
    type=click.IntRange(min=1),
    default=1,
    show_default=True,
    metavar="N",
    help="Leave out words that occur fewer times than this.",
)
@click.option(
    "--stop-words",
    metavar="FILE|none",
    help="A file of words to leave out, or none.  [default: English function words]",
)
@options.corpus_options
@options.plain_warnings()
def build(
    corpus: Path,
    output: Path,
    dims: int,
    weighting: str,
    min_count: int,
    stop_words: str | None,
    **reading: Any,
) -> None:
    """Build an LSA space from your own documents.

    CORPUS is a file (text, HTML, XML or Word), a folder of them, or a table (CSV, TSV, JSON, xlsx
    or Parquet) with a document in each row. In a folder, paragraphs are joined up to 120 words
    unless --split is given. The space is one file, which remembers its settings; use it with
    `wordgeom score --space` or wg.load_space.
    """
    from wordgeom.text.corpus import read_corpus
    from wordgeom.text.lines import read_lines
    from wordgeom.text.tokens import STOP_WORDS

    documents = read_corpus(corpus, **reading)
    stop_file = None if stop_words in (None, "none") else Path(str(stop_words))
    options.check_output(output, [*documents.files, stop_file])
    if output.exists() and output.suffix != ".npz" and not _is_space(output):
        raise ValueError(f"{output} exists and is not a space. Give -o another name.")
    stops = set(STOP_WORDS if stop_words is None else ())
    for line in read_lines(stop_file) if stop_file else ():
        stops.update(line.partition("#")[0].replace(",", " ").split())
    if next(iter(documents), None) is None:  # most bad input shows here, before any progress bar
        raise ValueError(f"{corpus} holds no documents.")
    options.say(documents.describe())

    from wordgeom.lsa.build import build_space

    space = build_space(
        documents, dims, stop_words=stops, weighting=weighting, min_count=min_count, progress=True
    )
    space.save(output)
    options.say(
        f"Wrote {output}: {len(space.words):,} words in {space.dims} dimensions, "
        f"from {space.settings.documents:,} documents."
    )


def _is_space(path: Path) -> bool:
    from wordgeom.lsa.space import load_space

    try:
        load_space(path)
    except ValueError:
        return False
    return True
