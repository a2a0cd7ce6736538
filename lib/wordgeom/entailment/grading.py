"""Grading short answers: how much of the reference answer lies in the span of a student's."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from wordgeom.entailment.features import LONGEST_CLAIM
from wordgeom.entailment.metrics import in_chunks, text_pairs
from wordgeom.entailment.model import write_model_file
from wordgeom.entailment.projection import Projection, project_all
from wordgeom.entailment.residual import word_support
from wordgeom.entailment.signature import signature
from wordgeom.files import PathLike
from wordgeom.text.embedding import WordSpace
from wordgeom.text.tokens import STOP_WORDS, tokenize

if TYPE_CHECKING:
    import pandas as pd

NAMES = ("parallel_cosine", "coverage", "likeness", "reference_length")
PENALTY = 10.0  # a ridge on the standardised weights
FEWEST = 10  # graded answers to learn from

Answer = tuple[str, str, str]  # a student's answer, the reference, and the question if it is known


class Grade(NamedTuple):
    predicted_grade: float  # NaN if there is a `reason`
    missing_words: tuple[str, ...]  # of the reference
    reason: str


@dataclass(frozen=True, eq=False)
class Grader:
    """A grade as a weighted sum of four measures. It is an aid to a grader, and no stand-in."""

    space: WordSpace
    coefficients: np.ndarray = field(repr=False)  # the constant first
    scale: tuple[float, float]  # the lowest and the highest grade that it has seen
    about: dict[str, Any]

    def grade_all(
        self, answers: Sequence[Answer], projections: Sequence[Projection] = ()
    ) -> list[Grade]:
        return [
            Grade(
                math.nan if reason else float(_predict(self.coefficients, x, self.scale)),
                missing,
                reason,
            )
            for x, missing, reason in _measure(self.space, answers, projections)
        ]

    def explain(self, answers: "pd.DataFrame") -> "pd.DataFrame":
        """A row for each answer: predicted_grade, missing_words and reason."""
        import pandas as pd

        rows = in_chunks(Grader.grade_all, self, rows=answer_rows(answers))
        return pd.DataFrame(rows, answers.index, list(Grade._fields))

    def predict(self, answers: "pd.DataFrame") -> np.ndarray:
        return self.explain(answers)["predicted_grade"].to_numpy(float)

    def save(self, path: PathLike) -> None:
        """Write a small JSON file. It holds no word of the answers or of the space."""
        weights = dict(zip(["constant", *NAMES], self.coefficients.tolist(), strict=True))
        fields = {"kind": "grade", "coefficients": weights, "scale": self.scale}
        write_model_file(path, fields | {"about": self.about, "spaces": [signature(self.space)]})

    @classmethod
    def from_json(cls, fields: dict[str, Any], space: WordSpace) -> "Grader":
        beta = np.array([float(fields["coefficients"][name]) for name in ["constant", *NAMES]])
        low, high = map(float, fields["scale"])
        return cls(space, beta, (low, high), dict(fields["about"]))


def fit_grader(space: WordSpace, answers: "pd.DataFrame", grade: str = "grade") -> Grader:
    """Learn from a table with the columns answer, reference, `grade` and, if you have it, question.

    Rows with no grade are left out. The result's `about` has Pearson's r and the mean error in
    cross-validation, on questions that were held out.
    """
    rows = answer_rows(answers)
    try:
        y = answers[grade].to_numpy(float, na_value=np.nan)
    except (KeyError, TypeError, ValueError) as error:
        raise ValueError(f"The answers need a column {grade!r} of numbers.") from error
    measured = in_chunks(_measure, space, rows=rows)
    kept = [i for i, (*_, reason) in enumerate(measured) if not reason and np.isfinite(y[i])]
    x, y = np.array([measured[i][0] for i in kept]), y[kept]
    if len(y) < FEWEST or y.min() == y.max():
        raise ValueError(
            f"Learning needs at least {FEWEST} graded answers, and two different grades."
        )
    scale = float(y.min()), float(y.max())

    # With too few questions to hold some out, single answers are.
    _, question = np.unique([rows[i][1] for i in kept], return_inverse=True)
    by_question = question.max() >= 2
    fold, guess = (question if by_question else np.arange(len(y))) % 10, np.empty(len(y))
    for held_out in (fold == k for k in set(fold.tolist())):
        guess[held_out] = _predict(_ridge(x[~held_out], y[~held_out]), x[held_out], scale)
    about = {"trained_on": len(y), "questions": int(question.max()) + 1}
    held = {"held_out": "questions" if by_question else "answers"}
    return Grader(space, _ridge(x, y), scale, about | held | agreement(y, guess))


def agreement(grades: np.ndarray, predicted: np.ndarray) -> dict[str, float]:
    """Pearson's r, the mean error, and the error of always giving the mean grade."""
    varies = grades.std() > 0 and predicted.std() > 0
    return {
        "r": float(np.corrcoef(grades, predicted)[0, 1]) if varies else 0.0,
        "error": float(np.abs(grades - predicted).mean()),
        "error_of_the_mean": float(np.abs(grades - grades.mean()).mean()),
    }


def answer_rows(answers: "pd.DataFrame") -> list[Answer]:
    """The answer is the text, and the reference the hypothesis; either pair of names will do."""
    named = {str(column).strip().lower(): column for column in getattr(answers, "columns", ())}
    names = [n for n in (("text", "hypothesis"), ("answer", "reference")) if named.keys() >= set(n)]
    if not names:
        raise ValueError('answers must be a DataFrame with the columns "answer" and "reference".')
    pairs = text_pairs(
        answers[[named[n] for n in names[0]]].set_axis(["text", "hypothesis"], axis=1)
    )
    asked = answers[named["question"]].fillna("") if "question" in named else [""] * len(pairs)
    return [(*pair, str(question)) for pair, question in zip(pairs, asked, strict=True)]


def _measure(
    space: WordSpace, answers: Sequence[Answer], projections: Sequence[Projection] = ()
) -> list[tuple[np.ndarray, tuple[str, ...], str]]:
    rows: list[tuple[np.ndarray, tuple[str, ...], str]] = []
    projections = projections or project_all(space, [row[:2] for row in answers])
    for (answer, reference, question), p in zip(answers, projections, strict=True):
        if not answer.strip() or not tokenize(reference):
            rows.append(
                (np.empty(0), (), f"The {'reference' if answer.strip() else 'answer'} is empty.")
            )
            continue
        if len(reference.split()) > LONGEST_CLAIM:
            rows.append((np.empty(0), (), f"The reference has over {LONGEST_CLAIM} words."))
            continue
        wanted, said = _trigrams(reference), _trigrams(answer)  # they forgive misspellings
        new = wanted - _trigrams(question) or wanted  # repeating the question earns nothing
        coverage, likeness = (
            len(said & new) / len(new),
            2 * len(said & wanted) / (len(said) + len(wanted)),
        )
        # Where the span says nothing, or is so wide that it holds anything, coverage stands in.
        inside = coverage if p.reason or 2 * p.rank > space.dims else p.parallel_cosine
        x = np.r_[np.sqrt([inside, coverage, likeness]), math.log(len(wanted))]
        asked = {word.place for word in word_support((question, reference), False) if word.sources}
        words = [word for word in word_support((answer, reference)) if not word.sources]
        missing = [word.typed for word in words if word.denied or word.place not in asked]
        rows.append((x, tuple(dict.fromkeys(missing)), ""))
    return rows


def _trigrams(text: str) -> set[str]:
    tokens = tokenize(text)
    words = [f" {word} " for word in [w for w in tokens if w not in STOP_WORDS] or tokens]
    return {word[i : i + 3] for word in words for i in range(len(word) - 2)}


def _ridge(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    mean, spread = x.mean(axis=0), np.where(x.std(axis=0) > 1e-9, x.std(axis=0), np.inf)
    z = (x - mean) / spread
    weights = np.linalg.solve(z.T @ z + PENALTY * np.eye(len(NAMES)), z.T @ (y - y.mean())) / spread
    return np.r_[y.mean() - mean @ weights, weights]


def _predict(beta: np.ndarray, x: np.ndarray, scale: tuple[float, float]) -> np.ndarray:
    return np.clip(beta[0] + x @ beta[1:], *scale)
