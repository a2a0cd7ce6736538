"""The numbers that a model sees for each pair."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wordgeom.english import evidence
from wordgeom.english.grammar import read
from wordgeom.english.meaning import Meaning, forms, implications
from wordgeom.english.support import support
from wordgeom.entailment import residual
from wordgeom.entailment.logistic import Logistic, fit_logistic
from wordgeom.entailment.metrics import in_chunks, text_pairs
from wordgeom.entailment.projection import Pair, Projection, check_length, project_all
from wordgeom.text.embedding import WordSpace
from wordgeom.text.tokens import STOP_WORDS, tokenize
from wordgeom.text.wordnet import WordNet
from wordgeom.text.wordnet import wordnet as default_wordnet

if TYPE_CHECKING:
    import pandas as pd

# The features that each space gives, and those that need none.
FEATURES = {
    "paper": (("perpendicular_length", "parallel_cosine"), ()),
    "cosine": (("cosine",), ()),
    "overlap": ((), ("overlap",)),
    "residual": (residual.GEOMETRY, residual.CUES),
    "wordnet": (residual.GEOMETRY, residual.CUES),
}
BY_WORD = ("residual", "wordnet")
WHOLE = 120  # words: the paper's metrics take a text whole up to this, or as many as dimensions
LONG_CLAIM = 40  # supported words: more than a stretch of a long text is likely to hold
LONGEST_CLAIM = 500  # words
BATCH = 256  # stretches that are projected at once

Spaces = WordSpace | Sequence[WordSpace]


class Case(NamedTuple):
    """A hypothesis against one stretch of its text. With a `reason`, it cannot be scored."""

    evidence: str
    values: Sequence[float]
    unsupported_words: tuple[str, ...]
    reason: str = ""


def pair_features(
    space: Spaces | None, pairs: "pd.DataFrame", features: str = "paper"
) -> "pd.DataFrame":
    """A column for each feature, numbered if there are several spaces. NaN where unscorable.

    A long text is represented by the stretch of it whose features add up to the least.
    """
    import pandas as pd

    spaces = space_list(space, features)
    names = feature_names(features, spaces)
    rows = in_chunks(_rows, spaces, features, rows=text_pairs(pairs))
    return pd.DataFrame(np.reshape(rows, (len(pairs), len(names))), pairs.index, names, dtype=float)


def fit_features(
    table: "pd.DataFrame", labels: ArrayLike, features: str, penalty: float | None = None
) -> Logistic:
    """The regression on such a table. Word by word, a feature may only count against a pair."""
    by_word = features in BY_WORD
    return fit_logistic(
        table, labels, float(by_word) if penalty is None else penalty, 0 if by_word else np.inf
    )


def space_list(space: Spaces | None, features: str) -> list[WordSpace]:
    """The spaces that these features are measured in."""
    if not isinstance(features, str) or features not in FEATURES:
        raise ValueError(f"features must be one of {', '.join(FEATURES)}, not {features!r}.")
    if features == "overlap":
        return []
    spaces = list(space) if isinstance(space, Sequence) else [space]
    if not spaces or not all(isinstance(one, WordSpace) for one in spaces):
        raise ValueError("Expected a space, such as wg.default_space(), or a list of spaces.")
    return spaces  # type: ignore[return-value]


def feature_names(features: str, spaces: list[WordSpace]) -> list[str]:
    each, once = FEATURES[features]
    names: list[str] = []
    for n, space in enumerate(spaces, 1):
        more = ("whole_residual",) if features in BY_WORD and _contextual(space) else ()
        names += (f"{name}_{n}" if len(spaces) > 1 else name for name in (*each, *more))
    return [*names, *once]


def cases(
    spaces: list[WordSpace],
    features: str,
    pairs: Sequence[Pair],
    wordnet: WordNet | None = None,
    projections: Sequence[Projection] = (),
) -> list[list[Case]]:
    """For each pair, a case for each stretch of the text that might be the evidence.

    `projections` are those of the pairs in the first space, if the caller has them already.
    """
    for text, hypothesis in pairs:
        check_length(text, "text")
        check_length(hypothesis, "hypothesis")
    if features in BY_WORD:
        meaning = partial(
            implications if features == "wordnet" else forms, wordnet or default_wordnet()
        )
        drafts = [_by_word(pair, meaning, features == "wordnet", spaces) for pair in pairs]
    else:
        drafts = [[_whole(pair, features, spaces)] for pair in pairs]

    wanted = [(d.evidence, pair[1]) for pair, some in zip(pairs, drafts, strict=True) for d in some]
    known = dict(zip(pairs, projections, strict=False))
    streams = [_projected(space, wanted, {} if i else known) for i, space in enumerate(spaces)]
    return [[draft.finish([*map(next, streams)]) for draft in some] for some in drafts]


def overlap(text: str, hypothesis: str) -> float:
    """The share of the hypothesis's content words that the text holds, letter for letter."""
    held = set(tokenize(text))
    wanted = [word in held for word in tokenize(hypothesis) if word not in STOP_WORDS]
    return sum(wanted) / len(wanted) if wanted and held else math.nan


class _Draft(NamedTuple):
    """A case that still needs its evidence projected, in each space."""

    evidence: str
    finish: Callable[[list[Projection]], Case]


def _contextual(space: WordSpace) -> bool:
    return getattr(space, "contextual", False)


def _projected(
    space: WordSpace, pairs: list[Pair], known: dict[Pair, Projection]
) -> Iterator[Projection]:
    for start in range(0, len(pairs), BATCH):
        batch = pairs[start : start + BATCH]
        new = iter(project_all(space, [pair for pair in batch if pair not in known]))
        yield from (known.get(pair) or next(new) for pair in batch)


def _by_word(
    pair: Pair, meaning: Callable[[str], Meaning], infer: bool, spaces: list[WordSpace]
) -> list[_Draft]:
    text, hypothesis = pair
    asked, found = read(hypothesis), {}
    if len(asked.tokens) > LONGEST_CLAIM:
        reason = f"The hypothesis has over {LONGEST_CLAIM} words. Split it into claims."
        return [_Draft("", lambda _: Case("", (), (), reason))]
    for stretch, joined in evidence.stretches(text).items():
        found[stretch] = (
            (said := read(stretch, as_text=True)),
            support(said, asked, meaning, infer),
            joined,
        )
    anywhere = {word.place for _, words, _ in found.values() for word in words if word.sources}
    if text not in found and (len(anywhere) > LONG_CLAIM or hypothesis == text):
        found[text] = (said := read(text, as_text=True)), support(said, asked, meaning, infer), True

    def finish(stretch: str, projections: list[Projection]) -> Case:
        said, words, joined = found[stretch]
        if not words or not said.tokens:
            role = "hypothesis" if said.tokens else "text"
            return Case("", (), (), f"The {role} is empty, or holds only stop words.")
        values = []
        for space, p in zip(spaces, projections, strict=True):
            values += residual.geometry(p, words, anywhere)
            if _contextual(space):  # here a word's vector says how it is used, even if supported
                values.append(1.0 if p.reason else 1 - p.parallel_cosine)
        spliced = joined and " ".join(asked.tokens) not in " ".join(said.tokens)
        values += residual.cues(said, asked, words, anywhere, spliced)
        return Case(stretch, values, tuple({word.typed: 0 for word in words if not word.sources}))

    # A stretch that supports nothing is the evidence only where none does better.
    kept = [s for i, s in enumerate(found) if not i or any(word.sources for word in found[s][1])]
    return [_Draft(stretch, partial(finish, stretch)) for stretch in kept]


def _whole(pair: Pair, features: str, spaces: list[WordSpace]) -> _Draft:
    text, hypothesis = pair
    if len(text.split()) > min([WHOLE, *(space.dims for space in spaces)]):
        text = max(
            evidence.sentences(text), key=lambda part: np.nan_to_num(overlap(part, hypothesis))
        )

    def finish(projections: list[Projection]) -> Case:
        values = [getattr(p, name) for p in projections for name in FEATURES[features][0]]
        reason = next((p.reason for p in projections if p.reason), "")
        if features == "overlap":
            values = [overlap(text, hypothesis)]
            if math.isnan(values[0]):
                reason = "The text is empty, or the hypothesis holds only stop words."
        held = STOP_WORDS.union(tokenize(text))
        missing = dict.fromkeys(
            w for w in tokenize(hypothesis, lower=False) if w.lower() not in held
        )
        return Case("", (), (), reason) if reason else Case(text, values, tuple(missing))

    return _Draft(text, finish)


def _rows(spaces: list[WordSpace], features: str, pairs: list[Pair]) -> list[Sequence[float]]:
    blank = [math.nan] * len(feature_names(features, spaces))
    return [
        min((case.values for case in some if not case.reason), key=sum, default=blank)
        for some in cases(spaces, features, pairs)
    ]
