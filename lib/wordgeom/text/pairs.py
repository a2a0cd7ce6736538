"""Files of texts and hypotheses, as the entailment data sets and spreadsheets have them."""

import re
import warnings
from collections.abc import Container, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..files import PathLike
from .lines import read_lines, suffix, too_long
from .tables import Rows, cell_text, matching, read_rows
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
_LABELS = {
    **dict.fromkeys(["true", "yes", "entailment", "entails", "entailed"], True),
    **dict.fromkeys(["false", "no", "not entailment", "non entailment", "no entailment"], False),
    **dict.fromkeys(["not entailed", "neutral", "contradiction", "unknown"], False),
    **dict.fromkeys(["", "-", "-1"], None),
}


def read_pairs(
    path: PathLike,
    *,
    text: str | None = None,
    hypothesis: str | None = None,
    label: str | None = None,
    entailment: int | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> "pd.DataFrame":
    """Read pairs from RTE XML, CSV, TSV, xlsx or JSON Lines.

    Returns a row a pair: text, hypothesis, entails, then the file's other columns. `entails` is
    bool, or nullable boolean if some rows have no label. `text`, `hypothesis` and `label` name
    columns that have unusual names. If the labels are numbers, `entailment` must say which one
    means that the text entails the hypothesis: 0 in GLUE and SNLI, 1 in many others.
    """
    path = Path(path).expanduser()
    chosen = {"text": text, "hypothesis": hypothesis, "label": label}
    names = {role: [name] if name else _COLUMNS[role] for role, name in chosen.items()}
    if entailment not in (None, 0, 1, 2):
        raise ValueError(f"entailment must be the number 0, 1 or 2, not {entailment!r}.")

    def is_header(cells: Sequence[str]) -> bool:
        return all(matching(cells, names[role]) for role in ("text", "hypothesis"))

    if suffix(path) == ".xml":
        xml = "".join(read_lines(path, encoding or _declared_encoding(path)))
        rows = xml_rows(xml.lstrip(), path)
    else:
        rows = read_rows(path, is_header, encoding, sheet)
    return pairs_frame(rows, path, names, entailment)


def xml_rows(xml: str | bytes, source: PathLike) -> Rows:
    """The <pair> elements of an RTE file. No entity is expanded and no DTD is fetched."""
    from defusedxml import DefusedXmlException, ElementTree

    try:
        root = ElementTree.fromstring(xml)
    except DefusedXmlException as error:
        raise ValueError(
            f"{source} declares XML entities, which are never expanded. Write them out as text."
        ) from error
    except ElementTree.ParseError as error:
        raise ValueError(f"{source} is not well-formed XML: {error}.") from error
    for number, pair in enumerate(root.iterfind(".//{*}pair"), 1):
        row = {"label" if name == "value" else name: cell for name, cell in pair.items()}
        for part in pair:
            name = part.tag.rpartition("}")[2]
            row[name] = f"{row.get(name, '')} {''.join(part.itertext())}".strip()
        yield f"pair {number}", row


def pairs_frame(
    rows: Rows,
    source: PathLike,
    names: dict[str, list[str]] = _COLUMNS,
    entailment: int | None = None,
) -> "pd.DataFrame":
    """Find the texts, hypotheses and labels in a file's rows, and keep the rest."""
    found = list(rows)
    if not found:
        raise ValueError(f"{source} holds no pairs.")
    columns = list(dict.fromkeys(column for _, row in found for column in row))
    column_of = {role: _column(columns, role, names[role], source) for role in names}

    table: dict[str, list[Any]] = {"text": [], "hypothesis": [], "entails": []}
    blank = []
    for where, row in found:
        where = f"{source}, {where}"
        for role in ("text", "hypothesis"):
            table[role].append(cell_text(row.get(column_of[role]), where))
            if len(table[role][-1]) > MAX_TEXT_LENGTH:
                raise too_long(f"{where}: the {role}", MAX_TEXT_LENGTH)
        if not table["text"][-1] and not table["hypothesis"][-1]:
            blank.append(where)
        table["entails"].append(_entails(row.get(column_of["label"]), entailment, where))
    if blank:  # totals or notes, perhaps, but not ours to drop
        more = f" (nor do {len(blank) - 1} more)" if blank[1:] else ""
        warnings.warn(f"{blank[0]}, has no text and no hypothesis{more}.", stacklevel=3)

    # The label stays as well, since it tells neutral from contradiction.
    used = [column for role, column in column_of.items() if role != "label" or column == "entails"]
    for column in (column for column in columns if column not in used):
        cells = (row.get(column) for _, row in found)
        table[free_name(column, table)] = ["" if cell is None else cell for cell in cells]

    import pandas as pd

    return pd.DataFrame(table).astype({"entails": "boolean" if None in table["entails"] else bool})


def free_name(name: str, taken: Container[str]) -> str:
    """A name for a reader's column that does not clash with one of ours."""
    return free_name(f"input_{name}", taken) if name in taken else name


def _column(columns: list[str], role: str, names: list[str], source: PathLike) -> Any:
    found = matching(columns, names)
    usual = names is _COLUMNS[role]
    if role == "label" and usual:
        return found[0] if found else None
    if len(found) == 1:
        return found[0]
    problem = (
        f"more than one column that could be the {role}: {', '.join(found)}"
        if found
        else f"no {role} column ({', '.join(names[:3])}). It has: {', '.join(columns):.200}"
    )
    raise ValueError(f"{source} has {problem}. Name the column ({role}=, --{role}).")


def _entails(cell: Any, entailment: int | None, where: str) -> bool | None:
    label = cell_text(cell, where)
    word = re.sub(r"(?<=\w)[\s_-]+", " ", label.lower()).removesuffix(".0")
    if word in _LABELS:
        return _LABELS[word]
    if word not in ("0", "1", "2"):
        raise ValueError(
            f"{where}: {label[:40]!r} is not a label. Use yes or no, true or false, or entailment, "
            "not_entailment, neutral or contradiction; leave it empty if it is not known."
        )
    if entailment is None:
        raise ValueError(
            f"{where}: the label is {label}, and data sets disagree on what numbers mean. Say "
            "which is entailment: 0 as in GLUE (entailment=0, --entailment 0), or 1 "
            "(entailment=1, --entailment 1)."
        )
    return int(word) == entailment


def _declared_encoding(path: Path) -> str | None:
    """The code page that an XML file names. A claim of Unicode is left to be checked."""
    with closing(read_lines(path, "latin_1")) as lines:
        found = re.match(r"""<\?xml[^>]*encoding=["'](?!utf)([\w.-]+)""", next(lines, ""), re.I)
    return found and found[1]
