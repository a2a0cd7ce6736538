"""A corpus: documents that are streamed from files, as often as they are asked for."""

import hashlib
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any

from ..files import PathLike
from .lines import MAX_LINE_LENGTH, read_lines, suffix, too_long
from .tables import TABLES, cell_text, matching, read_rows

DOCUMENT_WORDS = 120  # about a paragraph
SPLITS = ("auto", "paragraphs", "lines", "files")

_PLAIN = ("", ".txt", ".text", ".md", ".markdown", ".rst")
_COLUMNS = ["text", "texts", "document", "documents", "content", "body", "paragraph", "article"]


class Corpus:
    """Documents that can be read again and again, and are never all in memory."""

    def __init__(
        self,
        name: str,
        documents: Callable[[], Iterable[str]],
        state: Callable[[], object],
        files: Sequence[Path] = (),
    ) -> None:
        self.name = name
        self.files = tuple(files)  # a reader's own, which no command may overwrite
        self._documents = documents
        self._state = state

    def __iter__(self) -> Iterator[str]:
        return iter(self._documents())

    def __repr__(self) -> str:
        return f"Corpus({self.name!r})"

    def fingerprint(self) -> str:
        """A short code that changes when the files, or the way of reading them, change."""
        return hashlib.sha256(repr(self._state()).encode()).hexdigest()[:16]


def join_short(paragraphs: Iterable[str], words: int = DOCUMENT_WORDS) -> Iterator[str]:
    """Join neighbouring paragraphs until each document has at least `words` words."""
    pending: list[str] = []
    for paragraph in paragraphs:
        pending += paragraph.split()
        if len(pending) >= words:
            yield " ".join(pending)
            pending = []
    if pending:
        yield " ".join(pending)


def read_corpus(
    path: PathLike,
    column: str | None = None,
    *,
    split: str = "auto",
    pattern: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Corpus:
    """Stream the documents of a text file, a table or a folder, gzipped or not.

    A table (CSV, TSV, JSON Lines, xlsx) has a document in each row of `column`, which need not be
    named if it is obvious. `split` cuts text files into "paragraphs" at blank lines, into "lines",
    or not at all ("files"). By default one file is cut into paragraphs if it has them, else lines;
    the files of a folder are cut likewise, and pieces are joined up to 120 words. `pattern`, such
    as "*.log", picks the files of a folder.
    """
    if split not in SPLITS:
        raise ValueError(f"split must be one of {', '.join(SPLITS)}, not {split!r}.")
    root = Path(path).expanduser().absolute()
    if not root.exists():
        raise FileNotFoundError(2, "No such file or folder", str(path))
    files = _folder_files(root, column, pattern) if root.is_dir() else [root]

    def documents() -> Iterator[str]:
        for file in files:
            if column or suffix(file) in TABLES:
                yield from _cells(file, column, sheet, encoding)
            else:
                pieces = _pieces(file, split, encoding)
                yield from join_short(pieces) if split == "auto" and file != root else pieces

    def state() -> object:
        stamps = [(str(file), (s := file.stat()).st_size, s.st_mtime_ns) for file in files]
        return stamps, root.is_dir(), column, split, sheet, encoding

    return Corpus(root.resolve().name, documents, state, files)


def _folder_files(folder: Path, column: str | None, pattern: str | None) -> list[Path]:
    """A folder's text files or, if it has none or a column is asked for, its tables."""
    found = sorted(
        file
        for file in folder.rglob(pattern or "*")
        if file.is_file()
        and file.suffix != ".npz"  # a space that was saved beside its corpus
        and not any(part.startswith((".", "~$")) for part in file.parts[len(folder.parts) :])
    )
    tables = [file for file in found if suffix(file) in TABLES]
    plain = [file for file in found if suffix(file) in _PLAIN and not column]
    if tables and all(file.stem.upper() in ("README", "LICENSE", "LICENCE") for file in plain):
        plain = []
    files = found if pattern else plain or tables
    advice = "Save documents as plain text, or pick files by name (pattern=, --pattern)."
    if not files:
        raise ValueError(f"{folder.name} holds no {pattern or 'text or table'} files. {advice}")
    if left := sorted(set(found) - set(files)):
        message = f"Skipped {len(left)} of the files in {folder.name}, such as {left[0].name}."
        warnings.warn(f"{message} {advice}", stacklevel=3)
    return files


def _pieces(path: Path, split: str, encoding: str | None) -> Iterator[str]:
    lines: Iterator[str] = map(str.strip, read_lines(path, encoding))
    if split == "auto":
        top = list(islice(lines, 1000))
        lines = chain(top, lines)
        split = "paragraphs" if _has_paragraphs(top) else "lines"
    if split == "lines":
        yield from filter(None, lines)
        return
    for filled, group in groupby(filter(None, lines) if split == "files" else lines, bool):
        kept, length = [], 0
        for line in group if filled else ():
            kept.append(line)
            if (length := length + len(line)) > MAX_LINE_LENGTH:
                raise too_long(f"A document in {path}")
        if kept:
            yield " ".join(kept)


def _has_paragraphs(lines: list[str]) -> bool:
    """Whether blank lines are the rule here. A few strays among many lines are not."""
    blocks = sum(filled for filled, _ in groupby(lines, bool))
    return blocks > 1 and 4 * blocks**2 >= sum(map(bool, lines))


def _cells(
    path: Path, column: str | None, sheet: str | None, encoding: str | None
) -> Iterator[str]:
    names = [column] if column else _COLUMNS

    def is_header(cells: Sequence[str]) -> bool:  # and not a row whose type is "article"
        return bool(matching(cells, names)) and (bool(column) or not any(map(_is_prose, cells)))

    rows = read_rows(path, is_header, encoding, sheet)
    if top := list(islice(rows, 100)):
        chosen = _text_column([row for _, row in top], names, path)
        for where, row in chain(top, rows):
            if document := cell_text(row.get(chosen), f"{path}, {where}"):
                yield document


def _text_column(rows: Sequence[dict[str, Any]], names: list[str], path: Path) -> str:
    """The column that was asked for, or else the one that holds prose or is named like it."""
    columns = list(dict.fromkeys(column for row in rows for column in row))
    found = matching(columns, names)
    if names is _COLUMNS:
        # Prose as a column's name is a first document, in a file with no header.
        titled = [column for column in columns if not _is_prose(column)]
        prose = [column for column in titled if _is_prose(*(row.get(column) for row in rows))]
        only = titled if len(columns) == 1 else []
        found = matching(prose, names) or matching(columns, ["text"]) or prose or found or only
    if len(found) != 1:
        wanted = "single obvious text column" if names is _COLUMNS else f"column {names[0]!r}"
        raise ValueError(
            f"{path} has no {wanted}. Its columns are: {', '.join(columns):.200}. "
            "Name one (column=, --column); the first row must hold the names."
        )
    return found[0]


def _is_prose(*cells: Any) -> bool:
    return sum(len(str(cell).split()) for cell in cells) >= 4 * len(cells)
