"""The rows of a table: delimited text, a spreadsheet or JSON Lines. Text stays as typed."""

import csv
import json
import re
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count, islice
from pathlib import Path
from typing import Any

from .lines import MAX_LINE_LENGTH, read_lines, suffix

Rows = Iterator[tuple[str, dict[str, Any]]]  # where a row is, such as "line 7", and its cells
HeaderTest = Callable[[Sequence[str]], bool]

JSON = (".jsonl", ".ndjson", ".json")
SPREADSHEETS = (".xlsx", ".xlsm")
TABLES = (".csv", ".tsv", ".tab", *JSON, *SPREADSHEETS)

_DELIMITERS = "\t;,|"
_PREAMBLE = 50  # rows in which to look for the header


def read_rows(
    path: Path, is_header: HeaderTest, encoding: str | None = None, sheet: str | None = None
) -> Rows:
    """Stream the rows that are not empty, from below the first that `is_header`, or the first."""
    if suffix(path) in JSON:
        return _json_rows(path, encoding)
    if suffix(path) in SPREADSHEETS:
        return _sheet_rows(path, is_header, sheet)
    return _delimited_rows(path, is_header, encoding)


def matching(columns: Iterable[str], names: Iterable[str]) -> list[str]:
    """The columns that have one of these names, in the names' order, case and spacing aside."""
    keys = [(_key(column), column) for column in columns]
    return [column for name in map(_key, names) for key, column in keys if key == name]


def cell_text(cell: Any, where: str) -> str:
    if isinstance(cell, list | dict):
        raise ValueError(f"{where}: found a list or an object where a text should be.")
    return "" if cell is None or cell != cell else str(cell).strip()  # NaN differs from itself


def _key(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()


def _named(path: Path, header: Sequence[str], rows: Iterable[tuple[str, Sequence[Any]]]) -> Rows:
    names: list[str] = []
    for number, name in enumerate(map(str.strip, header), 1):
        name = name or f"column {number}"
        while name in names:
            name += "_"
        names.append(name)
    for where, cells in rows:
        if any(cells[len(names) :]):
            raise ValueError(
                f"{path}, {where}, has more cells than the header ({', '.join(names):.200}). "
                "Name every column, and put quotes around a text that holds the separator."
            )
        if any(cell != "" for cell in cells):
            cells = [*cells, *[""] * (len(names) - len(cells))]
            named = zip(names, header, cells, strict=False)
            yield where, {name: cell for name, title, cell in named if title or cell != ""}


def _delimited_rows(path: Path, is_header: HeaderTest, encoding: str | None) -> Rows:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_LENGTH))
    lines = enumerate(read_lines(path, encoding), 1)
    top = list(islice((item for item in lines if item[1].strip()), 1))
    top += islice(lines, _PREAMBLE)
    ways = []
    for row, (_, line) in enumerate(top):
        for delimiter in _DELIMITERS:
            cells = [*map(str.strip, _unquote([line.rstrip(" \n")], delimiter)[0] or [line])]
            ways.append(((is_header(cells), -row, len(cells)), delimiter, cells))
    if ways:
        (_, row, _), delimiter, header = max(ways, key=lambda way: way[0])
        body = chain(top[1 - row :], lines)
        yield from _named(path, header, _records(path, body, delimiter, len(header)))


def _records(
    path: Path, lines: Iterator[tuple[int, str]], delimiter: str, width: int
) -> Iterator[tuple[str, list[str]]]:
    """Split lines into cells. A quote is a spreadsheet's if that makes a row, else part of a text.

    GLUE and SNLI never quote, so a CSV reader would run from one stray quote to the next.
    """
    ahead: deque[tuple[int, str]] = deque()  # lines that were looked at and not yet used

    def continued(first: str) -> Iterator[str]:
        yield first
        whole_row = delimiter == "\t" and first.count("\t") == width - 1 > 0
        for position in count():
            if position == len(ahead):
                ahead.extend(islice(lines, 1))
            if position == len(ahead) or (whole_row and "\t" in ahead[position][1]):
                return  # the next row, not a line break inside a cell
            yield ahead[position][1]

    while item := ahead.popleft() if ahead else next(lines, None):
        number, line = item
        cells = line.split(delimiter)
        if '"' in line:
            quoted, used = _unquote(continued(line), delimiter)
            literal = len(cells) == width != len(quoted) and (used != 1 or delimiter == "\t")
            if not quoted and not literal:
                raise ValueError(
                    f"{path}, line {number}, has a quote that is not closed at the end of its "
                    'cell. Close it, and write a quote inside a quoted text as "".'
                )
            if not literal:
                cells = quoted
                for _ in range(used - 1):
                    ahead.popleft()
        if line.strip() != "```":  # the end of a table that was pasted from a Markdown page
            yield f"line {number}", [cell.strip() for cell in cells]


def _unquote(lines: Iterable[str], delimiter: str) -> tuple[list[str], int]:
    """The first record by a spreadsheet's rules and how many lines it takes, if there is one."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return [], 0


def _sheet_rows(path: Path, is_header: HeaderTest, sheet: str | None) -> Rows:
    sheets = _read_sheets(path)
    if sheet is not None and sheet not in sheets:
        raise ValueError(f"{path} has no sheet {sheet!r}. It has: {', '.join(sheets)}.")
    tops = {
        name: [[str(cell) for cell in cells] for _, cells in rows[:_PREAMBLE]]
        for name, rows in sheets.items()
        if rows and sheet in (None, name)
    }
    names = [name for name, top in tops.items() if any(map(is_header, top))] or list(tops)
    if len(names) > 1:
        raise ValueError(
            f"{path} has several sheets: {', '.join(names)}. Say which (sheet=, --sheet)."
        )
    for name in names:
        row = next((row for row, cells in enumerate(tops[name]) if is_header(cells)), 0)
        body = sheets[name][row + 1 :]
        unnamed = max((len(cells) for _, cells in body), default=0) - len(tops[name][row])
        yield from _named(path, tops[name][row] + [""] * unnamed, body)


def _read_sheets(path: Path) -> dict[str, list[tuple[str, list[Any]]]]:
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

    def value(cell: Any) -> Any:
        return unescape(cell).strip() if isinstance(cell, str) else "" if cell is None else cell

    sheets = {}
    with open(path, "rb") as file, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # about styles, which are not read
        try:
            for sheet in load_workbook(file, read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # some programs record the wrong size
                rows = enumerate(([*map(value, cells)] for cells in sheet.values), 1)
                sheets[sheet.title] = [(f"row {n}", row) for n, row in rows if set(row) - {""}]
        except Exception as error:  # a damaged zip of XML can fail in a dozen ways
            raise ValueError(
                f"{path} is empty, damaged or not an Excel workbook. Save it again as .xlsx or CSV."
            ) from error
    return sheets


def _json_rows(path: Path, encoding: str | None) -> Rows:
    for number, line in enumerate(read_lines(path, encoding), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise ValueError(
                f"{path}, line {number}, is not a JSON object: {line.strip()[:40]!r}. JSON Lines "
                "has one {...} on each line, with no array around them, commas between or comments."
            )
        yield f"line {number}", record
