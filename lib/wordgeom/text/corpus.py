"""A corpus: documents that are streamed from files, as often as they are asked for."""

import hashlib
from collections.abc import Callable, Iterable, Iterator

DOCUMENT_WORDS = 120  # about a paragraph, as the documents of TASA are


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


def read_corpus(path: str) -> Corpus:
    raise NotImplementedError
