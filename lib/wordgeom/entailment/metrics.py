"""The basis metrics of a whole table of pairs."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import pandas as pd

from wordgeom.entailment.projection import Pair, Projection, project_all
from wordgeom.text.embedding import WordSpace
from wordgeom.text.tokens import MAX_TEXT_LENGTH

METRICS = ["perpendicular_length", "parallel_cosine", "cosine"]
CHUNK = 100_000  # characters of pairs that are embedded at once

T = TypeVar("T")


def basis_metrics(space: WordSpace, pairs: pd.DataFrame) -> pd.DataFrame:
    """A row for each pair: the three metrics, `unknown_words`, and the `reason` for any NaN."""
    rows = measure(space, text_pairs(pairs), _metrics)
    table = pd.DataFrame(rows, index=pairs.index, columns=[*METRICS, "unknown_words", "reason"])
    return table.astype(dict.fromkeys(METRICS, float))


def text_pairs(pairs: pd.DataFrame) -> list[Pair]:
    """The text and hypothesis of each row. An empty cell is an empty text."""
    if not isinstance(pairs, pd.DataFrame) or not all(
        list(pairs.columns).count(name) == 1 for name in ("text", "hypothesis")
    ):
        raise ValueError(
            'pairs must be a DataFrame with the columns "text" and "hypothesis", once.'
        )
    texts, hypotheses = (
        pairs[column].astype("string").fillna("").tolist() for column in ("text", "hypothesis")
    )
    found = list(zip(texts, hypotheses, strict=True))
    for row, pair in zip(pairs.index, found, strict=True):
        if max(map(len, pair)) > MAX_TEXT_LENGTH:
            raise ValueError(f"Row {row} has a text of over {MAX_TEXT_LENGTH:,} characters.")
    return found


def measure(space: WordSpace, pairs: list[Pair], of: Callable[[Projection, Pair], T]) -> list[T]:
    """`of` each pair's projection, in order. The work goes through joblib in chunks."""
    # Texts of a length mostly have as many words, which is what lets them be projected together.
    order = sorted(range(len(pairs)), key=lambda i: len(pairs[i][0]))
    chunks = list(_chunks([pairs[i] for i in order]))
    if len(chunks) > 1:
        from joblib import Parallel, delayed

        parts = Parallel()(delayed(_measure_chunk)(space, chunk, of) for chunk in chunks)
    else:
        parts = [_measure_chunk(space, chunk, of) for chunk in chunks]
    done = dict(zip(order, (row for part in parts for row in part), strict=True))
    return [done[i] for i in range(len(pairs))]


def _chunks(pairs: list[Pair]) -> Iterator[list[Pair]]:
    start = size = 0
    for end, (text, hypothesis) in enumerate(pairs, 1):
        size += len(text) + len(hypothesis) + 1
        if size >= CHUNK or end == len(pairs):
            yield pairs[start:end]
            start, size = end, 0


def _measure_chunk(
    space: WordSpace, pairs: list[Pair], of: Callable[[Projection, Pair], T]
) -> list[T]:
    return list(map(of, project_all(space, pairs), pairs))


def _metrics(p: Projection, _: Pair) -> tuple[Any, ...]:
    return p.perpendicular_length, p.parallel_cosine, p.cosine, p.unknown_words, p.reason
