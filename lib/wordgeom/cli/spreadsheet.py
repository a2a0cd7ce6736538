"""Writing a table as CSV that is safe to open in a spreadsheet."""

import codecs
import json
import re
import shutil
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from wordgeom.cli import options
from wordgeom.files import atomic_write

if TYPE_CHECKING:
    import pandas as pd

# A spreadsheet that expects semicolons or tabs starts a new cell after one, or after a line break.
_FORMULA = re.compile(r"""^(?=[\s\0]*[=+\-@])|(?<=[;\t\n])(?="?[=+\-@])""")
_SUSPECT = re.compile(r"[=+\-@\r]")  # far quicker, and most cells have none
_NUMBER = re.compile(r"[+-]?\d+(?:[.,]\d+)?(?:[eE][+-]?\d+)?")

option = click.option(
    "-o", "--output", type=options.OUTPUT, help="A .csv to write.  [default: standard output]"
)


def check_csv(output: Path | None, inputs: Iterable[Path | None]) -> None:
    """Refuse a bad -o before any work is done."""
    if output:
        options.check_output(output, inputs)
        if output.suffix.lower() != ".csv":
            raise ValueError("The results are written as CSV. Give -o a name that ends in .csv.")


def write_csv(table: "pd.DataFrame", output: Path | None) -> None:
    """Write the whole table to `output`, or to standard output."""
    write_parts([as_csv(table)], output)


def write_parts(parts: Iterable[bytes], output: Path | None) -> None:
    """Write a table that comes in parts. A file is replaced only once it is whole."""
    if not output:
        for data in parts:
            while data:  # an unbuffered stream may take only a part
                data = data[sys.stdout.buffer.write(data) :]
        sys.stdout.buffer.flush()
        return
    with tempfile.TemporaryFile(dir=output.resolve().parent) as rows:
        accents = False
        for part in parts:
            rows.write(part)
            accents |= not part.isascii()
        rows.seek(0)
        with atomic_write(output) as file:
            file.write(codecs.BOM_UTF8 * accents)  # without the mark, Excel garbles them
            shutil.copyfileobj(rows, file)


def as_csv(table: "pd.DataFrame", header: bool = True) -> bytes:
    """The table in UTF-8. A tuple of words becomes one cell, with spaces between them."""
    safe = table.astype(object).map(_inert).rename(columns=_inert)
    return safe.to_csv(index=False, header=header, lineterminator="\n").encode(errors="replace")


def _inert(cell: Any) -> Any:
    """The cell, with an apostrophe before anything that a spreadsheet would run."""
    if isinstance(cell, tuple):
        cell = " ".join(cell)
    elif isinstance(cell, list | dict):
        cell = json.dumps(cell, ensure_ascii=False)
    if isinstance(cell, str) and _SUSPECT.search(cell) and not _NUMBER.fullmatch(cell):
        cell = cell.replace("\r\n", "\n").replace("\r", "\n")  # a bare one would go unquoted
        return _FORMULA.sub("'", cell)
    return cell
