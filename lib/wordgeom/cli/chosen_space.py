"""The --space option."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from wordgeom.cli import options

if TYPE_CHECKING:
    from wordgeom.lsa.space import Space

option = click.option(
    "--space",
    "space_file",
    type=options.FILE,
    help="A space from `wordgeom build`.  [default: the workbook's, built on first use]",
)


def load(file: Path | None) -> "Space":
    """The space that --space names, or the default one."""
    from wordgeom.lsa.default import default_space
    from wordgeom.lsa.space import load_space

    return load_space(file) if file else default_space()


def describe(space: "Space", file: Path | None) -> str:
    own = os.environ.get("WORDGEOM_CORPUS")
    name = file.name if file else f"built from {own} (WORDGEOM_CORPUS)" if own else "default"
    return f"Space: {name}, {len(space.words):,} words in {space.dims} dimensions."
