"""Work on many documents, a chunk at a time, wherever joblib is told to run it."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from wordgeom.text.embedding import WordSpace

CHUNK = 300_000  # characters to a task

T = TypeVar("T")


def map_chunks(
    work: Callable[[WordSpace, str], T], space: WordSpace, texts: Iterable[str]
) -> list[T]:
    """What `work` gives for each text, in order. The chunks do not depend on the workers."""
    from joblib import Parallel, delayed

    parts = Parallel()(delayed(_each)(work, space, chunk) for chunk in chunks(texts, CHUNK, len))
    return [result for part in parts for result in part]


def _each(work: Callable[[WordSpace, str], T], space: WordSpace, texts: list[str]) -> list[T]:
    return [work(space, text) for text in texts]


def chunks(items: Iterable[T], most: int, size: Callable[[T], int]) -> Iterator[list[T]]:
    """The items in order, in lists that end once their sizes add up to `most`."""
    chunk, total = [], 0
    for item in items:
        chunk.append(item)
        if (total := total + size(item) + 1) >= most:
            yield chunk
            chunk, total = [], 0
    if chunk:
        yield chunk
