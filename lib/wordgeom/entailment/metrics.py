"""The basis metrics of a whole table of pairs."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from wordgeom.entailment.projection import Pair, project_all
from wordgeom.text.embedding import WordSpace
from wordgeom.text.tokens import MAX_TEXT_LENGTH

if TYPE_CHECKING:
    import pandas as pd

METRICS = ["perpendicular_length", "parallel_cosine", "cosine"]
CHUNK = 100_000  # characters of pairs that are embedded at once

T = TypeVar("T")


def basis_metrics(space: WordSpace, pairs: "pd.DataFrame") -> "pd.DataFrame":
    """A row for each pair: the three metrics, `unknown_words`, and the `reason` for any NaN."""
    import pandas as pd

    rows = in_chunks(partial(_metrics, space), text_pairs(pairs))
    table = pd.DataFrame(rows, index=pairs.index, columns=[*METRICS, "unknown_words", "reason"])
    return table.astype(dict.fromkeys(METRICS, float))


def text_pairs(pairs: "pd.DataFrame") -> list[Pair]:
    """The text and hypothesis of each row. An empty cell is an empty text."""
    if not all(
        list(getattr(pairs, "columns", ())).count(name) == 1 for name in ("text", "hypothesis")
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


def in_chunks(work: "partial[list[T]]", pairs: list[Pair]) -> list[T]:
    """What `work` gives for each pair, in order. Each distinct one is done once, by joblib."""
    # Texts of a length mostly have as many words, which is what lets them be projected together.
    distinct = sorted(dict.fromkeys(pairs), key=lambda pair: len(pair[0]))
    chunks = list(_chunks(distinct))
    if len(chunks) > 1:
        from joblib import Parallel, delayed

        # As an argument of its own, a space is sent to a cluster once and not with each chunk.
        parts = Parallel()(delayed(work.func)(*work.args, chunk) for chunk in chunks)
    else:
        parts = [work(chunk) for chunk in chunks]
    done = dict(zip(distinct, (row for part in parts for row in part), strict=True))
    return [done[pair] for pair in pairs]


def _chunks(pairs: list[Pair]) -> Iterator[list[Pair]]:
    start = size = 0
    for end, (text, hypothesis) in enumerate(pairs, 1):
        size += len(text) + len(hypothesis) + 1
        if size >= CHUNK or end == len(pairs):
            yield pairs[start:end]
            start, size = end, 0


def _metrics(space: WordSpace, pairs: list[Pair]) -> list[tuple[Any, ...]]:
    return [
        (p.perpendicular_length, p.parallel_cosine, p.cosine, p.unknown_words, p.reason)
        for p in project_all(space, pairs)
    ]
