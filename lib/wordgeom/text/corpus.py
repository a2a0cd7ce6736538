"""A corpus: documents that are streamed from files, as often as they are asked for."""

import hashlib
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from ..files import PathLike
from .columns import TEXT_NAMES, Column, find_column, is_position, is_prose, matching, text_column
from .lines import suffix
from .markup import MARKUP, markup_paragraphs
from .paragraphs import cut_text
from .tables import TABLES, cell_text, read_table
from .tokens import many_texts

DOCUMENT_WORDS = 120  # about a paragraph
SPLITS = ("auto", "paragraphs", "lines", "files")

_PLAIN = ("", ".txt", ".text", ".md", ".markdown", ".rst")
_ADVICE = "Save documents as text, HTML or .docx, or pick files by name (pattern=, --pattern)."
_RECIPE = 2  # raise it when the same files give other documents, so that spaces are built again


class Document(NamedTuple):
    source: str  # such as "reports/may.txt" or "reviews.csv, line 7"
    text: str


class Corpus:
    """Documents that can be read again and again, and are never all in memory."""

    def __init__(
        self, name: str, documents: Callable[[], Iterable[str]], state: Callable[[], object]
    ) -> None:
        self.name = name
        self._documents = documents
        self._state = state

    def __iter__(self) -> Iterator[str]:
        return iter(self._documents())

    def __repr__(self) -> str:
        return f"Corpus({self.name!r})"

    @property
    def files(self) -> tuple[Path, ...]:
        """A reader's own files, which no command may overwrite."""
        return ()

    def fingerprint(self) -> str:
        """A short code that changes when the files, or the way of reading them, change."""
        return hashlib.sha256(repr(self._state()).encode()).hexdigest()[:16]


@dataclass(repr=False, eq=False)
class FileCorpus(Corpus):
    """A reader's own file or folder. Each reading finds the files that are there at the time."""

    root: Path
    column: Column | None
    split: str
    pattern: str | None
    header: bool | None
    sheet: str | None
    encoding: str | None

    def __post_init__(self) -> None:
        super().__init__(self.root.resolve().name, self._texts, self._stamps)
        self._ways: dict[Path, str] = {}  # how each file was last read

    @property
    def files(self) -> tuple[Path, ...]:
        if not self.root.is_dir():
            return (self.root,)
        return tuple(_folder_files(self.root, self.column, self.pattern)[0])

    def sourced(self, unit: str = "document") -> Iterator[Document]:
        for file in self.files:
            self._ways[file], documents = self._read(file, unit)
            # An essay that was left blank is still one of the texts.
            yield from (document for document in documents if document.text or unit == "text")

    def describe(self) -> str:
        """A sentence on what a document is: which column was used, or which split."""
        ways = Counter(self._ways.get(f) or self._read(f, "document")[0] for f in self.files)
        counted = (f"{way} ({n:,} file{'s' * (n > 1)})" for way, n in ways.most_common(5))
        return f"Documents: {'; '.join(counted if self.root.is_dir() else ways)}."

    def _texts(self) -> Iterator[str]:
        return (document.text for document in self.sourced())

    def _stamps(self) -> object:
        stamps = [(str(file), (s := file.stat()).st_size, s.st_mtime_ns) for file in self.files]
        return _RECIPE, stamps, astuple(self)

    def _read(self, file: Path, unit: str) -> tuple[str, Iterator[Document]]:
        """How a file is read, in words, and its documents."""
        name = file.name if file == self.root else file.relative_to(self.root).as_posix()
        if suffix(file) in MARKUP:
            way, pieces = "paragraphs", markup_paragraphs(file, self.encoding)
        elif self.column is not None or suffix(file) in TABLES:
            return self._cells(file, name)
        else:
            split = "paragraphs" if self.split == "files" and unit == "text" else self.split
            way, pieces = cut_text(file, split, self.encoding, unwrap=unit != "document")

        if self.split == "files" or (self.split == "auto" and unit == "text"):
            way, pieces = "whole files", _whole(pieces)
        elif self.split == "auto" and unit == "document" and file != self.root:
            way, pieces = f"{way}, joined up to {DOCUMENT_WORDS} words", join_short(pieces)
        elif unit == "text":
            kind = self.split.removesuffix("s")
            return way, (Document(f"{name}, {kind} {n}", text) for n, text in enumerate(pieces, 1))
        return way, (Document(name, text) for text in pieces)

    def _cells(self, file: Path, name: str) -> tuple[str, Iterator[Document]]:
        def is_header(cells: Sequence[str]) -> bool:
            if self.column is not None and not is_position(self.column):
                return bool(matching(cells, [self.column]))
            # And not a row whose type is "article".
            return bool(matching(cells, TEXT_NAMES)) and not any(map(is_prose, cells))

        table = read_table(file, is_header, self.header, self.encoding, self.sheet)
        if not (top := list(islice(table.rows, 500))):
            return "no rows", iter(())
        columns = list(dict.fromkeys(column for _, row in top for column in row))
        if self.column is None:
            chosen = text_column(columns, [row for _, row in top], file)
        else:
            chosen = find_column(table.names or columns, self.column, file)
        if table.doubt:
            warnings.warn(table.doubt, stacklevel=2)
        cells = (
            Document(f"{name}, {where}", cell_text(row.get(chosen), f"{file}, {where}"))
            for where, row in chain(top, table.rows)
        )
        way = f"the column {chosen!r}" if table.has_header else f"{chosen}, with no header row"
        return f"the cells of {way}", cells


def sourced(documents: Iterable[str], unit: str = "document") -> Iterator[Document]:
    """Each text with where it is from: a file, a table's row, a key, or a number from 1.

    Where a corpus was left to choose its split, a "text" is a whole file, a "passage" is a
    paragraph, and a "document" is what `build_space` gets.
    """
    if isinstance(documents, FileCorpus):
        yield from documents.sourced(unit)
        return
    keyed = hasattr(documents, "items") and not hasattr(documents, "columns")
    items = documents.items() if keyed else enumerate(many_texts(documents, "documents"), 1)  # type: ignore[attr-defined]
    for key, text in items:
        if not isinstance(text, str):
            raise ValueError(f"Document {key} is {type(text).__name__}, not a str.")
        yield Document(str(key), text)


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
    column: Column | None = None,
    *,
    split: str = "auto",
    pattern: str | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> FileCorpus:
    """Stream the documents of a file (text, HTML, XML, Word), a table or a folder.

    A table (CSV, TSV, JSON, xlsx, Parquet) has a document in each row of `column`, a name or a
    position from 1, which need not be given if it is obvious. `split` cuts other files into
    "paragraphs", into "lines", or not at all ("files"). By default one file is cut into paragraphs
    if it has them, else lines; the files of a folder are cut likewise, and pieces are joined up to
    120 words. `pattern`, such as "*.log", picks the files of a folder.
    """
    if split not in SPLITS:
        raise ValueError(f"split must be one of {', '.join(SPLITS)}, not {split!r}.")
    root = Path(path).expanduser().absolute()
    if not root.exists():
        raise FileNotFoundError(2, "No such file or folder", str(path))
    if root.is_dir() and (left := _folder_files(root, column, pattern)[1]):
        message = f"Skipped {len(left)} of the files in {root.name}, such as {left[0].name}."
        warnings.warn(f"{message} {_ADVICE}", stacklevel=2)
    return FileCorpus(root, column, split, pattern, header, sheet, encoding)


def _folder_files(
    folder: Path, column: Column | None, pattern: str | None
) -> tuple[list[Path], list[Path]]:
    """A folder's texts or, if it has none or a column is asked for, its tables; and the rest."""
    found = sorted(
        file
        for file in folder.rglob(pattern or "*")
        if file.is_file()
        and file.suffix != ".npz"  # a space that was saved beside its corpus
        and not any(part.startswith((".", "~$")) for part in file.parts[len(folder.parts) :])
    )
    tables = [file for file in found if suffix(file) in TABLES]
    texts = [file for file in found if suffix(file) in _PLAIN + MARKUP and column is None]
    # A read-me, or a page or two, beside tables is about the tables.
    own = [file for file in texts if file.stem.upper() not in ("README", "LICENSE", "LICENCE")]
    if len(own) < len(tables) and all(suffix(file) in MARKUP for file in own):
        texts = []
    if not (files := found if pattern else texts or tables):
        raise ValueError(f"{folder.name} holds no {pattern or 'text or table'} files. {_ADVICE}")
    return files, sorted(set(found) - set(files))


def _whole(pieces: Iterator[str]) -> Iterator[str]:
    yield "\n\n".join(pieces)
