"""Where one document of a plain text file ends and the next begins."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice, pairwise
from pathlib import Path

from .lines import MAX_LINE_LENGTH, read_lines, too_long

_SENTENCE_END = re.compile(r"""[.!?。！？]["'”’)]*$""")


def cut_text(
    path: Path, split: str, encoding: str | None, unwrap: bool = False
) -> tuple[str, Iterator[str]]:
    """How the file is cut, and its pieces. With `unwrap`, "auto" never cuts inside a sentence."""
    lines: Iterator[str] = map(str.rstrip, read_lines(path, encoding))
    top = list(islice(lines, 1000))
    lines = chain(top, lines)
    filled = [line for line in top if line]
    blocks = sum(is_text for is_text, _ in groupby(top, bool))
    margin = sorted(map(_indent, filled))[len(filled) // 5] if filled else 0

    def starts_paragraph(line: str) -> bool:
        return _indent(line) >= margin + 2

    if split == "files":
        return "whole files", _joined(filter(None, lines), path)
    if split != "lines":
        # An indent marks a paragraph if the next line is back at the margin.
        marks = [a for a, b in pairwise(top) if b and starts_paragraph(a) > starts_paragraph(b)]
        if len(marks) >= max(blocks, len(filled) / 40) and _is_wrapped(marks, filled):
            marked = (("", line) if starts_paragraph(line) else (line,) for line in lines)
            return "paragraphs at indents", _joined(chain.from_iterable(marked), path)
        # A few stray blank lines among many lines do not make paragraphs.
        if split == "paragraphs" or (blocks > 1 and 4 * blocks**2 >= len(filled)):
            return "paragraphs at blank lines", _joined(lines, path)
        if unwrap and any(map(_SENTENCE_END.search, filled)) and _is_wrapped(filled[:-1], filled):
            marked = ((line, "") if _SENTENCE_END.search(line) else (line,) for line in lines)
            return "lines, unwrapped", _joined(chain.from_iterable(marked), path)
    return "lines", filter(None, map(str.strip, lines))


def _is_wrapped(some: list[str], lines: list[str]) -> bool:
    """Whether most of `some` reach the right margin of `lines`, in the middle of a sentence."""
    if not some:
        return False
    width = sorted(map(len, lines))[len(lines) * 9 // 10]
    broken = sum(len(line) >= 0.7 * width and not _SENTENCE_END.search(line) for line in some)
    return width <= 160 and 2 * broken >= len(some)


def _indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs())


def _joined(lines: Iterable[str], path: Path) -> Iterator[str]:
    """Each run of lines between blank ones, as one line."""
    for is_text, group in groupby(lines, bool):
        kept, length = [], 0
        for line in group if is_text else ():
            kept.append(line.lstrip())
            if (length := length + len(line)) > MAX_LINE_LENGTH:
                raise too_long(f"A document in {path}")
        if kept:
            yield " ".join(kept)
