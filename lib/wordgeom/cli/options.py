"""What `build` and `score` share: options for reading files, and care about writing them."""

import os
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
OUTPUT = click.Path(dir_okay=False, writable=True, readable=False, path_type=Path)

sheet = click.option(
    "--sheet", metavar="NAME", help="The sheet of an xlsx file, if it has several."
)
encoding = click.option(
    "--encoding",
    metavar="NAME",
    help="Such as cp1251. UTF-8, UTF-16 and Windows-1252 need not be named.",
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
