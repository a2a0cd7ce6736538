"""The workbook's space: built once, then read from the cache."""

import hashlib
import json
import sys
import warnings
from collections.abc import Iterable
from contextlib import suppress

from wordgeom.files import cache_folder
from wordgeom.lsa.space import Space, load_space
from wordgeom.text.corpus import Corpus
from wordgeom.text.datasets import default_corpus
from wordgeom.text.tokens import STOP_WORDS, stop_list

RECIPE = 1  # raise this when the same corpus and settings would give another space


def default_space(
    dims: int = 300,
    *,
    corpus: Corpus | None = None,
    stop_words: Iterable[str] | None = STOP_WORDS,
    weighting: str = "log-entropy",
    min_count: int = 1,
    progress: bool = True,
) -> Space:
    """`build_space` with a cache, on the default corpus ($WORDGEOM_CORPUS) or on `corpus`.

    A change to the corpus's files or to a setting builds a new space; so does a damaged cache.
    A build shows its progress on standard error; reading from the cache is silent.
    """
    corpus = default_corpus() if corpus is None else corpus
    if not isinstance(corpus, Corpus):
        raise ValueError("corpus must come from wg.read_corpus. For a list, use wg.build_space.")
    stops = stop_list(stop_words)
    recipe = [RECIPE, corpus.fingerprint(), dims, sorted(stops), weighting, min_count]
    key = hashlib.sha256(json.dumps(recipe, default=str).encode()).hexdigest()[:16]
    path = cache_folder() / "spaces" / f"{key}.npz"
    with suppress(OSError, ValueError):
        return load_space(path)

    if progress:
        print(f"Building the space of {corpus.name}. It is kept for next time.", file=sys.stderr)
    from wordgeom.lsa.build import build_space  # SciPy is slow to import, and seldom needed

    space = build_space(
        corpus, dims, stop_words=stops, weighting=weighting, min_count=min_count, progress=progress
    )
    try:
        # A space gives away its corpus's vocabulary, so the folder is private.
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        space.save(path)
    except OSError as error:
        warnings.warn(f"The space could not be cached: {error}", stacklevel=2)
    return space
