"""Which row of a table is its header, and which column is meant."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from .tokens import tokenize

Column = str | int  # a name, or a position counted from 1

TEXT_NAMES = ["text", "texts", "document", "documents", "content", "body", "paragraph", "article"]

_VALUE = re.compile(r"^-?\d|\w[.!。！]$")  # a number, a date or the end of a sentence
_IDENTIFIER = re.compile(r"[!-~]*(\d|\w[./_]\w)[!-~]*")  # d17, or report.pdf


def matching(columns: Iterable[str], names: Iterable[Column]) -> list[str]:
    """The columns that have one of these names, in the names' order, case and spacing aside."""
    keys = [(_key(column), column) for column in columns]
    return [column for name in map(_key, names) for key, column in keys if key == name]


def is_position(column: Column | None) -> bool:
    return str(column).isdecimal()


def find_column(
    columns: Sequence[str], wanted: Column, source: object, kind: str = "column"
) -> str:
    """The column that has this name or, failing that, this position."""
    found = [wanted] if wanted in columns else matching(columns, [wanted])
    if isinstance(wanted, str) and len(found) == 1:
        return str(found[0])
    if is_position(wanted) and 1 <= int(wanted) <= len(columns):
        return columns[int(wanted) - 1]
    raise ValueError(
        f"{source} has no {kind} {wanted!r}. Its columns are: {', '.join(columns):.200}. "
        "Give a name, or a position counted from 1."
    )


def header_votes(rows: Sequence[Sequence[str]]) -> int:
    """The columns whose first cell reads as a name above values, less those where it is a value."""
    votes = 0
    for position, first in enumerate(rows[0]):
        below = [row[position] for row in rows[1:] if any(row[position : position + 1])]
        if first and (_is_value(first) or first in below):
            votes -= 1
        elif 2 * sum(map(_is_value, below)) > len(below):
            votes += 1
    return votes


def text_column(columns: Sequence[str], rows: Sequence[dict[str, Any]], source: object) -> str:
    """The column that is named like a text or, failing that, the one that holds prose."""
    filled = {
        column: [str(row[column]) for row in rows if row.get(column) not in (None, "")][:100]
        for column in columns
    }
    prose = [column for column in columns if is_prose(*filled[column])]
    named = [
        column
        for column in matching(columns, TEXT_NAMES)
        if not (filled[column] and all(map(_IDENTIFIER.fullmatch, filled[column])))
    ]
    found = matching(prose, TEXT_NAMES) or named or prose or matching(columns, TEXT_NAMES)
    if len(found := found or list(columns)) != 1:
        raise ValueError(
            f"{source} has no single obvious text column. Its columns are: "
            f"{', '.join(columns):.200}. Give its name or position (column=, --column)."
        )
    return found[0]


def is_prose(*cells: str) -> bool:
    """Four words a cell, on average. In Chinese, as everywhere here, a sign is a word."""
    spaced = (cell.split() if cell.isascii() else tokenize(cell[:200]) for cell in cells)
    return sum(map(len, spaced)) >= 4 * len(cells) > 0


def _is_value(cell: str) -> bool:
    return bool(_VALUE.search(cell)) or is_prose(cell)


def _key(name: Column) -> str:
    return re.sub(r"[\s_-]", "", str(name)).casefold()
