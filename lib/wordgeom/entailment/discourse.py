"""Relevance and informativity: each utterance against the span of those before it."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import regex

from wordgeom.entailment.basis import WORD_TOLERANCE, gram_schmidt_steps
from wordgeom.entailment.projection import embed
from wordgeom.text.embedding import WordSpace, unit
from wordgeom.text.tokens import many_texts

_SENTENCE_END = regex.compile(
    r"""
      (?<=[.!?…]["'”’)]*)
      (?<!\b(?:Mr|Mrs|Ms|Dr|Prof|St|vs|\p{L}\.\p{L}|[A-HJ-Z])\.)   # titles, U.S. and initials
      (?<!\b(?:Inc|Ltd|Corp|Co|etc)\.(?=\s+\p{Ll}))\s+
    | (?<=[。！？])\s* | \n\s*\n
    """,
    regex.VERBOSE,
)


def coherence(space: WordSpace, passage: str | Iterable[str]) -> pd.DataFrame:
    """A row for each sentence of a passage, or each text of a list.

    `cosine` is with the sentence before; its mean is the passage's usual LSA coherence.
    `relevance` and `informativity` are the legs of the sentence's triangle, inside and outside
    the span of all earlier sentences, as shares of its length: their squares add up to 1.
    """
    if isinstance(passage, str):
        passage = [" ".join(part.split()) for part in _SENTENCE_END.split(passage) if part.strip()]
    sentences = list(many_texts(passage, "passage"))
    if not sentences:
        raise ValueError("The passage holds no sentence.")
    embedded = (embed(space, sentence, "sentence") for sentence in sentences)
    sums, unknown, reasons = zip(
        *(
            (e.vectors.sum(axis=0), e.unknown, "" if e.tokens else e.why_empty("sentence"))
            for e in embedded
        ),
        strict=True,
    )
    directions = unit(np.array(sums))
    steps = gram_schmidt_steps(np.nan_to_num(directions), WORD_TOLERANCE)
    full = f"The earlier sentences span all {space.dims} dimensions, so nothing can be new."
    reasons = tuple(
        reason or (full if len(step.basis) == space.dims else "")
        for reason, step in zip(reasons, steps, strict=True)
    )
    legs = np.linalg.norm([(step.shadow, step.remainder) for step in steps], axis=2).clip(0, 1)
    legs[[step.axis is None for step in steps]] = 1, 0
    legs[[bool(reason) for reason in reasons]] = np.nan
    return pd.DataFrame(
        {
            "sentence": sentences,
            "cosine": np.r_[np.nan, np.vecdot(directions[1:], directions[:-1])].clip(-1, 1),
            "relevance": legs[:, 0],
            "informativity": legs[:, 1],
            "unknown_words": unknown,
            "reason": reasons,
        }
    )
