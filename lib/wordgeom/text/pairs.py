"""Files of texts and hypotheses, as the entailment data sets and spreadsheets have them."""

import pickle
import re
import tempfile
import warnings
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from ..checks import whole_number
from ..files import PathLike
from .columns import Column, find_column, is_position, matching
from .lines import suffix, too_long
from .markup import parse_xml, read_xml
from .tables import Rows, Table, cell_text, read_table
from .tokens import MAX_TEXT_LENGTH

if TYPE_CHECKING:
    import pandas as pd

_COLUMNS = {
    "text": ["text", "premise", "sentence1", "sentence_A", "text1", "t"],
    "hypothesis": ["hypothesis", "sentence2", "sentence_B", "text2", "h"],
    # A file may have several of these; the first is taken.
    "label": [
        *["entails", "gold_label", "label", "labels", "gold"],
        *["entailment", "entailment_judgment", "entailment_label"],
    ],
}
_OR_ELSE = {
    "text": ["context", "evidence", "answer", "student_answer", "response"],
    "hypothesis": ["hypo", "statement", "reference", "reference_answer", "model_answer"],
    "label": [],
}
_LABELS = {
    **dict.fromkeys(["true", "t", "yes", "y", "entailment", "entails", "entailed", "e"], True),
    **dict.fromkeys(["false", "f", "no", "n", "neutral", "unknown"], False),
    **dict.fromkeys(["notentailment", "nonentailment", "noentailment", "notentailed"], False),
    **dict.fromkeys(["notentails", "contradiction", "contradictory", "contradicts", "c"], False),
    **dict.fromkeys(["", "-", "-1", "hidden"], None),
}
_NUMBERS = ("0", "1", "2")

Batch = list[tuple[str, dict[str, Any]]]
Chosen = dict[str, Any]  # for each role a column, None to find it, or False for no labels


def read_pairs(
    path: PathLike,
    *,
    text: Column | None = None,
    hypothesis: Column | None = None,
    label: Column | Literal[False] | None = None,
    entailment: int | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> "pd.DataFrame":
    """Read pairs from CSV, TSV, xlsx, JSON, Parquet or RTE XML.

    Returns a row a pair: text, hypothesis, entails, then the file's other columns. `entails` is
    bool, or nullable boolean if some rows have no label. `text`, `hypothesis` and `label` pick
    columns by name, or by position from 1; `label=False` ignores the labels. If the labels are
    numbers, `entailment` must say which one means that the text entails the hypothesis.
    """
    chosen = {"text": text, "hypothesis": hypothesis, "label": label}
    return pairs_frame(_open(path, chosen, header, sheet, encoding), path, chosen, entailment)


def pair_batches(
    path: PathLike, size: int = 2000, *, entailment: int | None = None, **reading: Any
) -> Iterator["pd.DataFrame"]:
    """`read_pairs`, `size` rows at a time. The whole file is checked before the first batch."""
    size = whole_number("size", size)
    chosen = {role: reading.pop(role, None) for role in _COLUMNS}
    table = _open(path, chosen, **reading)
    # The rows wait on disk, so that the file is parsed once and is never all in memory.
    with tempfile.TemporaryFile() as parsed:
        while batch := list(islice(table.rows, size)):
            pickle.dump(batch, parsed)
        pickle.dump([], parsed)

        def batches() -> Iterator[Batch]:
            parsed.seek(0)
            return iter(lambda: pickle.load(parsed), [])

        yield from _frames(batches, table, path, chosen, entailment)


def pairs_frame(
    table: Table, source: PathLike, chosen: Chosen | None = None, entailment: int | None = None
) -> "pd.DataFrame":
    rows = list(table.rows)
    [frame] = _frames(lambda: [rows], table, source, chosen or {}, entailment)
    return frame.infer_objects()


def other_column(pairs: "pd.DataFrame", column: Column) -> str:
    """The name in `pairs` of a column of its file, given by name or position."""
    name_of = pairs.attrs["columns"]
    return name_of[find_column(list(name_of), column, pairs.attrs["source"])]


def xml_table(xml: str | bytes, source: PathLike) -> Table:
    """The <pair> elements of an RTE file."""

    def rows() -> Rows:
        for number, pair in enumerate(parse_xml(xml, source).iterfind(".//{*}pair"), 1):
            row = {"label" if name == "value" else name: cell for name, cell in pair.items()}
            for part in pair:
                name = part.tag.rpartition("}")[2]
                row[name] = f"{row.get(name, '')} {''.join(part.itertext())}".strip()
            yield f"pair {number}", row

    return Table(rows())


def free_name(name: str, taken: Container[str]) -> str:
    """A name for a reader's column that does not clash with one of ours."""
    return free_name(f"input_{name}", taken) if name in taken else name


def _open(
    path: PathLike,
    chosen: Chosen,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Table:
    def is_header(cells: Sequence[str]) -> bool:
        wanted = [
            _COLUMNS[role] + _OR_ELSE[role] if name is None else [name]
            for role in ("text", "hypothesis")
            if not is_position(name := chosen[role])
        ]
        return all(matching(cells, names) for names in wanted or [_COLUMNS["hypothesis"][:-1]])

    path = Path(path).expanduser()
    if suffix(path) == ".xml":
        return xml_table(read_xml(path, encoding), path)
    return read_table(path, is_header, header, encoding, sheet)


def _frames(
    batches: Callable[[], Iterable[Batch]],
    table: Table,
    source: PathLike,
    chosen: Chosen,
    entailment: int | None,
) -> Iterator["pd.DataFrame"]:
    """Find the texts, hypotheses and labels in a file's rows, and keep the rest."""
    if entailment not in (None, 0, 1, 2):
        raise ValueError(f"entailment must be the number 0, 1 or 2, not {entailment!r}.")

    def rows() -> Rows:
        return chain.from_iterable(batches())

    if not (columns := list(dict.fromkeys(chain.from_iterable(row for _, row in rows())))):
        raise ValueError(f"{source} holds no pairs.")
    column_of = _roles(list(table.names or columns), chosen, source, table.has_header, rows())
    if table.doubt:
        warnings.warn(table.doubt, stacklevel=2)
    entails = _check(rows(), column_of, entailment, source)

    # The label stays as well, since it tells neutral from contradiction.
    used = {c: role for role, c in column_of.items() if role != "label"}
    if column_of["label"] == "entails":
        used["entails"] = "entails"
    kept: dict[str, str] = {}
    for column in (column for column in columns if column not in used):
        kept[column] = free_name(column, ["text", "hypothesis", "entails", *kept.values()])
    name_of = {column: (used | kept).get(column, column) for column in table.names or columns}

    import pandas as pd

    start = 0
    for batch in batches():
        index = range(start, start := start + len(batch))
        cells: dict[str, Any] = {
            role: [cell_text(row.get(column), where) for where, row in batch]
            for role, column in column_of.items()
        }
        labels = [entails[label] for label in cells.pop("label")]
        cells["entails"] = pd.array(labels, "boolean" if None in entails.values() else bool)
        for column, name in kept.items():
            others = ["" if (cell := row.get(column)) is None else cell for _, row in batch]
            cells[name] = pd.Series(others, index, object)  # whatever this batch happens to hold
        frame = pd.DataFrame(cells, index)
        frame.attrs = {"source": Path(source).name, "columns": name_of}
        yield frame


def _roles(
    columns: list[str], chosen: Chosen, source: PathLike, has_header: bool, rows: Rows
) -> dict[str, Any]:
    """The column of the text, of the hypothesis, and of the label if there is one."""
    given = {
        role: None if name is False else find_column(columns, name, source, f"{role} column")
        for role, name in chosen.items()
        if name is not None
    }
    free = [column for column in columns if column not in given.values()]
    if not has_header:
        return _roles_by_content(free, given, source, [row for _, row in islice(rows, 100)])
    for role in (role for role in _COLUMNS if role not in given):
        found = matching(free, _COLUMNS[role]) or matching(free, _OR_ELSE[role])
        if role != "label" and len(found) != 1:
            problem = (
                f"more than one column that could be the {role}: {', '.join(found)}"
                if found
                else f"no {role} column ({', '.join(_COLUMNS[role][:3])}). "
                f"It has: {', '.join(columns):.200}"
            )
            raise ValueError(
                f"{source} has {problem}. Give the column's name or position ({role}=, --{role})."
            )
        given[role] = found[0] if found else None
    return {role: given[role] for role in _COLUMNS}


def _roles_by_content(
    free: list[str], given: Chosen, source: PathLike, top: list[dict[str, Any]]
) -> dict[str, Any]:
    """With no header, the text comes before the hypothesis, as in every public set."""
    cells = {c: [text for row in top if (text := str(row.get(c, "")))] for c in free}
    words = {c: {*map(_label_word, cells[c])} for c in free if cells[c]}
    # A mistyped label must not hide its column, and a row number is not a label.
    labels = [
        c for c in words if 2 * sum(_label_word(x) in _LABELS for x in cells[c]) > len(cells[c])
    ]
    numbers = [c for c in words if words[c] <= {*_NUMBERS, "-1"}]
    texts = [
        c for c in words if c not in labels and any(" " in x or not x.isascii() for x in cells[c])
    ]
    wanted = [role for role in ("text", "hypothesis") if role not in given]
    if (wanted and len(texts) != len(wanted)) or ("label" not in given and len(labels) > 1):
        raise ValueError(
            f"{source} has no header row, and it is not plain which column is which. Give their "
            "positions (text=1, hypothesis=2, label=3; --text 1 --hypothesis 2 --label 3)."
        )
    label = [*labels, *reversed(numbers), None][0]
    found = dict(zip(wanted, texts, strict=False)) | {"label": label} | given
    roles = {role: found[role] for role in _COLUMNS}
    taken = ", ".join(f"{column} is the {role}" for role, column in roles.items() if column)
    warnings.warn(f"{Path(source).name} was read with no header row: {taken}.", stacklevel=2)
    return roles


def _check(
    rows: Rows, column_of: dict[str, Any], entailment: int | None, source: PathLike
) -> dict[str, bool | None]:
    """Refuse what cannot be scored. Returns what each label in the file means."""
    first: dict[str, tuple[str, str, str]] = {}
    blank, first_blank = 0, ""
    for where, row in rows:
        place = f"{source}, {where}"
        text, hypothesis, label = [cell_text(row.get(c), place) for c in column_of.values()]
        if len(text) > MAX_TEXT_LENGTH or len(hypothesis) > MAX_TEXT_LENGTH:
            role = "text" if len(text) > MAX_TEXT_LENGTH else "hypothesis"
            raise too_long(f"{place}: the {role}", MAX_TEXT_LENGTH)
        if not text and not hypothesis:
            blank, first_blank = blank + 1, first_blank or place
        if label not in first:
            first[label] = where, text, hypothesis
            if _label_word(label) not in (*_LABELS, *_NUMBERS):
                raise ValueError(
                    f"{place}: {label[:40]!r} is not a label. Use yes or no, true or false, or "
                    "entailment, not_entailment, neutral or contradiction; leave it empty if it is "
                    "not known, or ignore the labels (label=False, --label none)."
                )
    numbers = {
        word: row for label, row in first.items() if (word := _label_word(label)) in _NUMBERS
    }
    if numbers and entailment is None:
        examples = (
            f"  {number} ({where}): {_short(text)} → {_short(hypothesis)}\n"
            for number, (where, text, hypothesis) in sorted(numbers.items())
        )
        raise ValueError(
            f"The labels of {source} are numbers, and data sets disagree on what they mean.\n"
            f"{''.join(examples)}Say which number means that the text entails the hypothesis "
            "(entailment=; --entailment 0 or --entailment 1), or ignore the labels (label=False, "
            "--label none)."
        )
    if blank:  # totals or notes, perhaps, but not ours to drop
        more = f" (nor do {blank - 1} more)" if blank > 1 else ""
        warnings.warn(f"{first_blank}, has no text and no hypothesis{more}.", stacklevel=2)
    meaning = _LABELS | {number: int(number) == entailment for number in _NUMBERS}
    return {label: meaning[_label_word(label)] for label in first}


def _label_word(label: str) -> str:
    return re.sub(r"(?<=\w)[\s_-]+", "", label.lower()).removesuffix(".0").removesuffix(".")


def _short(text: str) -> str:
    return repr(text if len(text) <= 120 else f"{text[:120]}…")
