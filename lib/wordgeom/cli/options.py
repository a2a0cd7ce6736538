"""What the commands share: options for reading files, and care about writing them."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import reduce
from pathlib import Path
from typing import Any

import click

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
OUTPUT = click.Path(dir_okay=False, writable=True, readable=False, path_type=Path)

sheet = click.option(
    "--sheet", metavar="NAME", help="The sheet of an xlsx file, if it has several."
)
encoding = click.option("--encoding", metavar="NAME", help="Such as cp1251.  [default: detected]")
header = click.option(
    "--header/--no-header",
    default=None,
    help="Whether a table's first row names its columns.  [default: detected]",
)
features = click.option(
    "--features",
    type=click.Choice(["wordnet", "residual", "paper", "cosine", "overlap"]),
    help="What the model sees: each hypothesis word's distance from the text's span, with WordNet "
    "or without; Olney and Cai's two metrics; the cosine; or shared words.  "
    "[default: wordnet]",
)


def _together(*options: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda command: reduce(lambda so_far, add: add(so_far), reversed(options), command)


# Each option is the keyword of the same name in `read_corpus`, or in `read_pairs`.
corpus_options = _together(
    click.option(
        "--split",
        type=click.Choice(["auto", "paragraphs", "lines", "files"]),
        default="auto",
        show_default=True,
        help="How a text file is cut. auto finds paragraphs by blank lines or indents, and "
        "otherwise takes lines.",
    ),
    click.option(
        "--column",
        metavar="COLUMN",
        help="A table's column of texts: a name, or a position from 1.",
    ),
    click.option(
        "--pattern", metavar="GLOB", help="The files of a folder to read, such as '*.log'."
    ),
    header,
    sheet,
    encoding,
)
pair_options = _together(
    click.option(
        "--text", metavar="COLUMN", help="The column of texts: a name, or a position from 1."
    ),
    click.option("--hypothesis", metavar="COLUMN", help="The column of hypotheses, likewise."),
    click.option(
        "--label",
        metavar="COLUMN|none",
        callback=lambda _, __, name: False if name == "none" else name,
        help="The column of labels, likewise; none ignores them.",
    ),
    click.option(
        "--entailment",
        type=click.Choice([0, 1, 2]),
        help="If the labels are numbers, the one that means entailment.",
    ),
    header,
    sheet,
    encoding,
)


def say(message: str) -> None:
    click.echo(message, err=True)


def check_output(output: Path, inputs: Iterable[Path | None]) -> None:
    """Refuse, before any work is done, an output that has no folder or would replace an input."""
    if not os.access(output.resolve().parent, os.W_OK):
        raise ValueError(f"The folder {output.parent} does not exist, or cannot be written to.")
    if output.exists() and not output.is_file():
        raise ValueError(f"{output} is not an ordinary file. Give -o another name.")
    if output.exists() and any(path and output.samefile(path) for path in inputs):
        raise ValueError(f"{output} is an input, and would be lost. Give -o another name.")


@contextmanager
def plain_warnings() -> Iterator[None]:
    """Show a warning as a sentence, without the line of code that gave it."""
    with warnings.catch_warnings():
        warnings.simplefilter("default", UserWarning)
        warnings.showwarning = lambda message, *_, **__: say(f"Warning: {message}")
        yield
