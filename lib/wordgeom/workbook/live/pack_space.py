"""Cutting a space into the files that `paged_space` reads.

A row of U is the word's row of the weighted counts times V/σ. A rare word is in a few documents,
so a row of V/σ for each document gives every rare word, in a third of the room of their own rows.
"""

import json
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from wordgeom.lsa.counts import count_words
from wordgeom.lsa.space import Space
from wordgeom.lsa.weighting import weigh
from wordgeom.text.corpus import Corpus
from wordgeom.workbook.live.paged_space import COMMON, LISTS, ROWS, Entry, encode_rows, list_of

WORD_BITS, DOCUMENT_BITS = 19, 16  # as many as a 60 MB site has room for
OWN_BYTES = 36_000_000  # of a reader's own vectors


def pack_space(space: Space, corpus: Corpus) -> dict[str, bytes]:
    """The pieces of the space that was built from `corpus`, whose commonest words come first."""
    assert space.counts is not None
    settings, common = space.settings, int((space.counts >= COMMON).sum())
    counts = count_words(corpus, settings.stop_words, settings.min_count)[1]
    matrix = weigh(counts, settings.weighting)[0]
    documents = matrix.T @ space.u.astype(float) / space.singular_values**2

    # Where a common word has few documents, it may lie in the span of their rare words. It still
    # must once rounded, or it would add an axis.
    exact = np.zeros(len(documents), bool)
    exact[matrix[np.flatnonzero(np.diff(matrix.indptr)[:common] <= 6)].indices] = True
    bits = np.r_[np.full(common, WORD_BITS), np.where(exact, 24, DOCUMENT_BITS)]
    rows = np.r_[space.u[:common], documents]
    pieces = {
        f"rows-{i // ROWS}": encode_rows(rows[i : i + ROWS], bits[i : i + ROWS])
        for i in range(0, len(rows), ROWS)
    }

    lists: list[dict[str, Entry]] = [{} for _ in range(LISTS)]
    weights, factors = space.weights.round(8).tolist(), matrix.data.round(7)
    for row in common + np.flatnonzero(space.u[common:].any(axis=1)):
        word, its = space.words[row], slice(*matrix.indptr[row : row + 2])
        terms = (common + matrix.indices[its]).tolist(), factors[its].tolist()
        lists[list_of(word)][word] = (int(row), int(space.counts[row]), weights[row], *terms)
    about = {
        "words": space.words[:common],
        "counts": space.counts[:common].tolist(),
        "weights": weights[:common],
        "singular_values": space.singular_values.tolist(),
        "settings": settings.to_json(),
    }
    tables = {"space": about} | {f"words-{i}": entries for i, entries in enumerate(lists)}
    return pieces | {k: json.dumps(v, separators=(",", ":")).encode() for k, v in tables.items()}


def abridge(space: Space, needed: set[str]) -> tuple[bytes, list[str]]:
    """A reader's own space as it is saved, and the words that there was no room for.

    The first words are kept, and the `needed` ones, each in all its spellings.
    """
    u = space.u if space.u.nbytes <= OWN_BYTES else space.u.astype(np.float32, copy=False)
    words = [word.lower() for word in space.words]
    kept = needed.union(words[: OWN_BYTES // u[0].nbytes])
    rows = [row for row, word in enumerate(words) if word in kept]
    abridged = Space(
        tuple(space.words[row] for row in rows),
        u[rows],
        space.weights[rows],
        space.singular_values,
        None if space.counts is None else space.counts[rows],
        replace(space.settings, corpus=""),  # which may name a private folder
    )
    with tempfile.TemporaryDirectory() as folder:
        abridged.save(path := Path(folder, "space.npz"))
        return path.read_bytes(), [word for word in words if word not in kept]
