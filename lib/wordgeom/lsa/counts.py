"""From documents to a table of counts, a chunk at a time."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from joblib import Parallel, delayed, effective_n_jobs
from scipy import sparse

from wordgeom.text.tokens import STOP_WORDS, piece_tokens, pieces

CHUNK = 8_000_000  # characters: all of the text that one worker holds at once


class Counts(NamedTuple):
    """How often each word occurs in each document."""

    words: list[str]  # commonest first
    matrix: sparse.csr_array  # (words, documents)


def count_words(
    documents: Iterable[str], stop_words: frozenset[str] = STOP_WORDS, min_count: int = 1
) -> Counts:
    """Count the words that occur at least `min_count` times in all. Reads `documents` once."""
    row_of = _numbering()
    blocks = []
    stops = tuple(stop_words)  # Dask would scatter a set's members, one by one
    jobs = (delayed(_count_chunk)(chunk, stops) for chunk in _chunks(documents))
    for words, block in _in_waves(jobs):
        rows = np.fromiter(map(row_of.__getitem__, words), np.int32, len(words))
        blocks.append((block.data, rows[block.indices], block.indptr))
    if not blocks:
        raise ValueError("The corpus holds no documents.")
    by_document = [sparse.csr_array(b, shape=(len(b[2]) - 1, len(row_of))) for b in blocks]
    matrix = sparse.vstack(by_document).T.tocsr()

    # Ties go by spelling, so the order does not depend on where the chunks were cut.
    words, totals = list(row_of), matrix.sum(axis=1)
    order = np.array(sorted(range(len(words)), key=words.__getitem__), dtype=np.int64)
    order = order[np.argsort(-totals[order], kind="stable")]
    order = order[totals[order] >= min_count]
    return Counts([words[row] for row in order.tolist()], matrix[order])


def _in_waves(jobs: Iterator[object]) -> Iterator[tuple[list[str], sparse.csr_array]]:
    # A chunk for each worker at a time, so that the corpus is never all in memory.
    with Parallel() as parallel:
        while wave := list(itertools.islice(jobs, effective_n_jobs(None))):
            yield from parallel(wave)


def _chunks(documents: Iterable[str]) -> Iterator[list[str]]:
    chunk: list[str] = []
    size = 0
    for number, document in enumerate(documents, 1):
        if not isinstance(document, str):
            raise ValueError(f"Document {number} is {type(document).__name__}, not a str.")
        chunk.append(document)
        size += len(document) + 1
        if size >= CHUNK:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _count_chunk(
    documents: list[str], stop_words: tuple[str, ...]
) -> tuple[list[str], sparse.csr_array]:
    """Words and their (documents, words) counts.

    Most pieces of text are repeats, so each distinct one is tokenised once:
    (documents × pieces) @ (pieces × words) = documents × words.
    """
    distinct, piece_counts = _tally(map(pieces, documents))
    words, word_counts = _tally(map(piece_tokens, distinct))
    stops = set(stop_words)
    kept = [column for column, word in enumerate(words) if word not in stops]
    return [words[column] for column in kept], piece_counts @ word_counts[:, kept]


def _tally(rows: Iterable[Iterable[str]]) -> tuple[list[str], sparse.csr_array]:
    column_of = _numbering()
    columns: list[int] = []
    ends = [0]
    for row in rows:
        columns += map(column_of.__getitem__, row)
        ends.append(len(columns))
    ones = np.ones(len(columns), np.int32)
    layout = (ones, np.fromiter(columns, np.int32, len(columns)), np.array(ends, np.int32))
    return list(column_of), sparse.csr_array(layout, shape=(len(ends) - 1, len(column_of)))


def _numbering() -> defaultdict[str, int]:
    return defaultdict(itertools.count().__next__)
