"""The lines of a text file, gzipped or not, in any of the usual encodings."""

import gzip
import io
import math
import re
import zlib
from collections.abc import Generator
from pathlib import Path
from typing import IO, Any

MAX_LINE_LENGTH = 10_000_000  # characters in a line, a cell or a document

_ENCODINGS = ["utf_16", "utf_8", "cp1252"]  # in order of trust: almost anything passes as the last
# Another alphabet, or damaged UTF-8, which Windows-1252 would turn into nonsense.
_NOT_WESTERN = re.compile(rb"[\xc0-\xff]{4}|\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_BLOCK = 1 << 16


def suffix(path: Path) -> str:
    """The extension that tells a file's format: ".csv" for pairs.CSV.gz."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def read_lines(path: Path, encoding: str | None = None) -> Generator[str, None, None]:
    """Stream a file's lines. Every kind of line end becomes a newline."""
    if path.exists() and not path.is_file():
        raise ValueError(f"{path} is a folder or a pipe, where a file is needed.")
    try:
        with open(path, "rb") as raw:
            stream: Any = gzip.open(raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw  # noqa: SIM115
            encoding = encoding or _encoding(stream)
            stream.seek(0)
            with io.TextIOWrapper(stream, encoding) as file:
                lines = iter(lambda: file.readline(MAX_LINE_LENGTH + 1), "")
                for number, line in enumerate(lines, 1):
                    if len(line) > MAX_LINE_LENGTH and line[-1] != "\n":
                        raise too_long(f"{path}, line {number},")
                    yield line.removeprefix("\ufeff")
    except UnicodeError as error:
        raise ValueError(
            f"{path} is not plain text in {encoding or 'UTF-8, UTF-16 or Windows-1252'} "
            "throughout. Save it as UTF-8 text, or name its encoding (encoding=, --encoding)."
        ) from error
    except LookupError as error:
        raise ValueError(f"There is no text encoding {encoding!r}. Try utf-8 or cp1251.") from error
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise ValueError(f"{path} is a damaged or incomplete gzip file.") from error


def too_long(what: str, limit: int = MAX_LINE_LENGTH) -> ValueError:
    return ValueError(f"{what} is longer than the limit of {limit:,} characters. Split it up.")


def _encoding(stream: IO[bytes]) -> str:
    """The encoding of the first block that is not plain ASCII, however far in that is."""
    blocks = iter(lambda: stream.read(_BLOCK) + stream.readline(4 * MAX_LINE_LENGTH), b"")
    for block in blocks:
        if block.count(0) > len(block) / 10 and not block.startswith((b"\xff\xfe", b"\xfe\xff")):
            raise UnicodeError  # binary, or UTF-16 without its mark
        if not block.isascii():
            break
    else:
        return "utf_8"

    from charset_normalizer import from_bytes

    whole = block + b" " * (len(block) % 2)  # a line's end may have cut a UTF-16 pair of bytes
    matches = from_bytes(whole, cp_isolation=_ENCODINGS, threshold=math.inf)
    best = min((match.encoding for match in matches), key=_ENCODINGS.index, default=None)
    if best is None or (best == "cp1252" and _NOT_WESTERN.search(block)):
        raise UnicodeError
    return best
