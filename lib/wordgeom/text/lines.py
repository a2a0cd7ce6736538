"""The text of a file, gzipped or not, in any of the usual encodings."""

import gzip
import io
import re
import warnings
import zlib
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO, Any

MAX_LINE_LENGTH = 10_000_000  # characters in a line, a cell or a document

_ENCODINGS = """utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 mac-roman cp1250 iso8859-2
    cp1251 koi8-r cp1253 cp1254 cp932 euc_jis_2004 cp949 gb18030 big5hkscs""".split()  # noqa: SIM905
_UTF_8_ACCENT = re.compile(rb"[a-z](\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf])")
_NOT_TEXT = (".pdf", ".doc", ".rtf", ".odt", ".epub", ".xls", ".ods", ".numbers", ".pages", ".zip")


def suffix(path: Path) -> str:
    """The extension that tells a file's format: ".csv" for pairs.CSV.gz."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def read_lines(path: Path, encoding: str | None = None) -> Generator[str, None, None]:
    """Stream a file's lines. Every kind of line end becomes a newline."""
    with open_text(path, encoding) as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_LENGTH + 1), ""), 1):
            if len(line) > MAX_LINE_LENGTH and line[-1] != "\n":
                raise too_long(f"{path}, line {number},")
            yield line.removeprefix("\ufeff")


@contextmanager
def open_text(path: Path, encoding: str | None = None) -> Iterator[IO[str]]:
    """Open a file for reading. Whatever cannot be decoded raises a ValueError that says why."""
    if path.exists() and not path.is_file():
        raise ValueError(f"{path} is a folder or a pipe, where a file is needed.")
    if suffix(path) in _NOT_TEXT:
        raise ValueError(
            f"{path}: {suffix(path)} files cannot be read. Save it as text, .docx, CSV or .xlsx."
        )
    try:
        with open(path, "rb") as raw:
            stream: Any = gzip.open(raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw  # noqa: SIM115
            encoding = encoding or _encoding(stream, path)
            stream.seek(0)
            try:
                file = io.TextIOWrapper(stream, encoding)
            except LookupError as error:
                message = f"There is no text encoding {encoding!r}. Try utf-8 or cp1251."
                raise ValueError(message) from error
            with file:
                yield file
    except UnicodeError as error:
        raise ValueError(
            f"{path} is not plain text in {encoding or 'one encoding'} throughout: it is binary or "
            "damaged, or mixes encodings. Save it as UTF-8 text, or name its encoding "
            "(encoding=, --encoding)."
        ) from error
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise ValueError(f"{path} is a damaged or incomplete gzip file.") from error


def too_long(what: str, limit: int = MAX_LINE_LENGTH) -> ValueError:
    return ValueError(f"{what} is longer than the limit of {limit:,} characters. Split it up.")


def _encoding(stream: IO[bytes], path: Path) -> str:
    """What chardet makes of the lines that are not ASCII. Plain lines would drown them out."""
    blocks = iter(lambda: stream.read(1 << 16) + stream.readline(4 * MAX_LINE_LENGTH), b"")
    lines = (
        line
        for block in blocks
        if not block.isascii() or 0 in block
        for line in block.splitlines(keepends=True)
        if not line.isascii() or 0 in line[:2]  # as in UTF-16
    )
    if not (sample := b"".join(islice(lines, 200))):
        return "utf-8"

    import chardet

    found = chardet.detect(sample, include_encodings=_ENCODINGS, no_match_encoding=None)["encoding"]
    if found and found.lower().startswith("utf"):
        return found
    if not found or _UTF_8_ACCENT.search(sample):
        raise UnicodeError
    word = next(word for word in sample.split() if not word.isascii()).decode(found, "replace")
    warnings.warn(
        f"{path.name} is not UTF-8, and was read as {found}, which gives {word[:30]!r}. "
        "If that is wrong, name its encoding (encoding=, --encoding).",
        stacklevel=2,
    )
    return found
