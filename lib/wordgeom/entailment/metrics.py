"""The basis metrics of a whole table of pairs."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeVar

from wordgeom.entailment.projection import Pair, project_all
from wordgeom.text.chunks import chunks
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

    rows = in_chunks(_metrics, space, rows=text_pairs(pairs))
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


def in_chunks(
    work: Callable[..., list[T]], *given: Any, rows: Sequence[tuple[str, ...]]
) -> list[T]:
    """What `work(*given, chunk)` gives for each row, in order. Each distinct row is done once."""
    # Texts of a length mostly have as many words, which is what lets them be projected together.
    distinct = sorted(dict.fromkeys(rows), key=lambda row: len(row[0]))
    parts = list(chunks(distinct, CHUNK, lambda row: len(row[0]) + len(row[1])))
    if len(parts) > 1:
        from joblib import Parallel, delayed

        results = Parallel()(delayed(work)(*given, part) for part in parts)
    else:
        results = [work(*given, part) for part in parts]
    done = dict(zip(distinct, chain.from_iterable(results), strict=True))
    return [done[row] for row in rows]


def _metrics(space: WordSpace, pairs: list[Pair]) -> list[tuple[Any, ...]]:
    return [
        (p.perpendicular_length, p.parallel_cosine, p.cosine, p.unknown_words, p.reason)
        for p in project_all(space, pairs)
    ]
