"""The rows of a table: delimited text, a spreadsheet, JSON or Parquet. Text stays as typed."""

import csv
import json
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count, islice
from pathlib import Path
from typing import Any, NamedTuple

from .columns import header_votes
from .lines import MAX_LINE_LENGTH, open_text, read_lines, suffix

Rows = Iterator[tuple[str, dict[str, Any]]]  # where a row is, such as "line 7", and its cells
HeaderTest = Callable[[Sequence[str]], bool]

JSON = (".jsonl", ".ndjson", ".json")
SPREADSHEETS = (".xlsx", ".xlsm")
PARQUET = (".parquet", ".pq")
TABLES = (".csv", ".tsv", ".tab", *JSON, *SPREADSHEETS, *PARQUET)

_DELIMITERS = "\t;,|"
_PREAMBLE = 50  # rows in which to look for the header


class Table(NamedTuple):
    rows: Rows  # those that are not empty
    names: Sequence[str] = ()  # in order; none where each row names its own cells, as in JSON
    has_header: bool = True  # if not, the names are "column 1", "column 2", …
    doubt: str = ""  # to be said if the first row was taken for a header on no evidence


def read_table(
    path: Path,
    is_header: HeaderTest,
    header: bool | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Table:
    """Stream a table. `is_header` knows the expected names; `header` says if there are any."""
    if suffix(path) in JSON:
        return Table(_json_rows(path, is_header, encoding))
    if suffix(path) in PARQUET:
        return Table(_parquet_rows(path))
    if suffix(path) in SPREADSHEETS:
        return _sheet(path, is_header, header, sheet)
    return _delimited(path, is_header, header, encoding)


def cell_text(cell: Any, where: str) -> str:
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, list | dict):
        raise ValueError(f"{where}: found a list or an object where a text should be.")
    return "" if cell is None or cell != cell else str(cell)  # NaN differs from itself


def _first_row(
    top: list[list[str]], is_header: HeaderTest, header: bool | None, in_prose: bool = False
) -> tuple[int, bool | None]:
    """The row at which the table starts, below any titles, and if it is a header. None: may be."""
    for row, cells in enumerate(top if header is not False else ()):
        if is_header(cells):
            return row, True
    votes = header_votes(top[(wide := _first_wide(top)) :])
    if votes > 0 and header is not False:
        return wide, True
    if in_prose:  # prose holds this separator, so the narrow rows may be texts, and not titles
        wide, votes = 0, header_votes(top)
    return wide, (votes > 0 if votes else None) if header is None else header


def _first_wide(top: list[list[str]]) -> int:
    return next((row for row, cells in enumerate(top) if sum(map(bool, cells)) > 1), 0)


def _table(
    path: Path, first: Sequence[str], header: bool | None, body: Iterable[tuple[str, Sequence[Any]]]
) -> Table:
    has_header = header is not False
    names: list[str] = []
    for number, title in enumerate(first, 1):
        name = title if title and has_header else f"column {number}"
        while name in names:
            name += "_"
        names.append(name)
    untitled = [name for name, title in zip(names, first, strict=True) if not title]

    def rows() -> Rows:
        for where, cells in body:
            if any(cells[len(names) :]):
                top = "header" if has_header else "first row"
                raise ValueError(
                    f"{path}, {where}, has more cells than the {top} ({', '.join(first):.200}). "
                    "Name every column, and put quotes around a text that holds the separator."
                )
            if cells.count("") < len(cells):
                row = dict.fromkeys(names, "") | dict(zip(names, cells, strict=False))
                for name in untitled:
                    if row[name] == "":  # only a separator at the end of the line, most likely
                        del row[name]
                yield where, row

    doubt = f"The first row of {path.name} was taken for names. If it is data, say so"
    return Table(
        rows(),
        names,
        has_header,
        "" if header is not None else f"{doubt} (header=False, --no-header).",
    )


def _delimited(
    path: Path, is_header: HeaderTest, header: bool | None, encoding: str | None
) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_LENGTH))
    lines = enumerate(read_lines(path, encoding), 1)
    top = list(islice((item for item in lines if item[1].strip()), 1))
    top += islice(lines, _PREAMBLE)
    if not top:
        return Table(iter(()))
    texts = [line for _, line in top]

    split = {delimiter: _top_rows(texts, delimiter) for delimiter in _DELIMITERS}

    def evenness(delimiter: str) -> float:
        """The share of the rows that are as wide as the first with two cells."""
        rows = [row for row in split[delimiter] if any(row)]
        widths = [len(row) for row in rows[_first_wide(rows) :]]
        return widths.count(widths[0]) / len(widths) if widths and widths[0] > 1 else 0

    def fit(delimiter: str) -> tuple[float, ...]:
        rows = split[delimiter]
        for row, cells in enumerate(rows):
            if is_header(cells):
                return 2, -row, len(cells)
        wide = _first_wide(rows)  # no prose holds a tab, but much holds a comma
        tabbed = delimiter == "\t" and len(rows[wide]) > 1
        return tabbed, evenness(delimiter), -wide, len(rows[wide])

    delimiter = max(_DELIMITERS, key=fit)
    row, header = _first_row(split[delimiter], is_header, header, delimiter != "\t")
    uneven = header is False and evenness(delimiter) < 0.8
    if len(split[delimiter][row]) == 1 or uneven:
        delimiter = "\t"  # one column, whose commas belong to its texts
    first = split[delimiter][row]
    body = chain(top[row + (header is not False) :], lines)
    return _table(path, first, header, _records(path, body, delimiter, len(first)))


def _top_rows(lines: list[str], delimiter: str) -> list[list[str]]:
    """The cells of the row that starts on each line; none where a row runs on."""
    rows: list[list[str]] = []
    while rest := lines[len(rows) :]:
        cells, used = _unquote([rest[0].rstrip(" \n")], delimiter)
        # In a tab-separated row that is already whole, an open quote is a stray.
        if not cells and not rest[0].count("\t") == lines[-1].count("\t") > 0:
            cells, used = _unquote(rest, delimiter)
        rows += [[*map(str.strip, cells or rest[0].split(delimiter))], *[[]] * (used - 1)]
    return rows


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


def _sheet(path: Path, is_header: HeaderTest, header: bool | None, sheet: str | None) -> Table:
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
    if not names:
        return Table(iter(()))
    rows, top = sheets[names[0]], tops[names[0]]
    row, header = _first_row(top, is_header, header)
    unnamed = max(len(cells) for _, cells in rows[row:]) - len(top[row])
    return _table(path, top[row] + [""] * unnamed, header, rows[row + (header is not False) :])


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


def _json_rows(path: Path, is_header: HeaderTest, encoding: str | None) -> Rows:
    """An object on each line, or an array of objects, which may be the one array in an object."""
    with open_text(path, encoding) as file:
        lines = filter(str.strip, iter(lambda: file.readline(MAX_LINE_LENGTH), ""))
        top = "".join(islice(lines, 2)).lstrip("\ufeff \t")
        one_a_line = not top or isinstance(_json(top.partition("\n")[0]), dict)
        whole = _json(top) if one_a_line else _json(top + file.read(), path)
    if isinstance(whole, dict) and not is_header(list(whole)):
        arrays = [v for v in whole.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
        whole = arrays[0] if len(arrays) == 1 else whole
    if one_a_line and not isinstance(whole, list):
        numbered = enumerate(read_lines(path, encoding), 1)
        records: Any = ((f"line {n}", _json(line)) for n, line in numbered if line.strip())
    else:
        items = enumerate(whole if isinstance(whole, list) else [whole], 1)
        records = ((f"item {n}", item) for n, item in items)
    for where, record in records:
        if not isinstance(record, dict):
            raise ValueError(
                f"{path}, {where}, is not a JSON object. Write one {{...}} on each line, with no "
                "commas between and no comments, or one array of them."
            )
        yield where, record


def _json(text: str, path: Path | None = None) -> Any:
    """What the text holds. If it is not JSON, that is an error in `path`, or else None."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        if path:
            raise ValueError(f"{path} is neither JSON nor JSON Lines: {error}.") from error
        return None


def _parquet_rows(path: Path) -> Rows:
    try:
        from pyarrow import ArrowException, parquet
    except ImportError as error:
        raise ValueError(f"{path} is Parquet. To read it, run: pip install pyarrow") from error
    with open(path, "rb") as file:
        try:
            batches = parquet.ParquetFile(file).iter_batches(1000)
            for number, row in enumerate(chain.from_iterable(b.to_pylist() for b in batches), 1):
                yield f"row {number}", row
        except (ArrowException, OSError) as error:
            raise ValueError(f"{path} is damaged, or is not a Parquet file.") from error
