"""Scoring a file a batch at a time, on several cores if it is large."""

import gc
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from tqdm import tqdm

from wordgeom.cli import chosen_space
from wordgeom.cli.spreadsheet import as_csv
from wordgeom.entailment.grading import Grade, Grader, answer_rows
from wordgeom.entailment.metrics import METRICS, in_chunks
from wordgeom.entailment.model import Judgement, Model
from wordgeom.entailment.projection import project_all
from wordgeom.entailment.rte import rte_model
from wordgeom.entailment.saved import load_model
from wordgeom.lsa.space import Space
from wordgeom.text.pairs import free_name

ALONE = 3  # batches: a file of no more is done before other processes could start
WORKERS = 4  # at most, since each holds the space

Scored = tuple[pd.DataFrame, np.ndarray, bytes]  # the rows, their probabilities or grades, the CSV


@dataclass(frozen=True)
class Scorer:
    """Names the space and the model, so that each process opens them once, for itself."""

    space_file: Path | None
    model_file: Path | None
    features: str

    @cached_property
    def loaded(self) -> tuple[Space, Model | Grader]:
        gc.set_threshold(100_000)  # or a fifth of the time goes on looking for cycles in words
        space = chosen_space.load(self.space_file)
        if self.model_file:
            return space, load_model(self.model_file, space)
        return space, rte_model(space, self.features, progress=True)

    @property
    def grades(self) -> bool:
        return isinstance(self.loaded[1], Grader)

    def __call__(self, pairs: pd.DataFrame) -> tuple[np.ndarray, bytes]:
        found = in_chunks(_score, *self.loaded, rows=answer_rows(pairs))
        *own, _ = Grade._fields if self.grades else Judgement._fields
        scores = pd.DataFrame(found, pairs.index, [*own, *METRICS, "unknown_words", "reason"])
        values = scores[own[0]]
        if not self.grades:
            scores.insert(0, "predicted", (values > 0.5).astype("boolean").mask(values.isna()))
        for name in pairs.columns.intersection(scores.columns):  # as when scores are scored again
            pairs = pairs.rename(columns={name: free_name(name, pairs.columns)})
        if self.grades:
            pairs = pairs.drop(columns="entails")
        table = pairs.join(scores.round({"predicted_grade": 2}).round(6))
        return values.to_numpy(), as_csv(table, header=pairs.index[0] == 0)


def scored(scorer: Scorer, first: pd.DataFrame, rest: Iterator[pd.DataFrame]) -> Iterator[Scored]:
    """Each batch with its scores, in order. Only a few are in memory at once."""
    batches = [first, *islice(rest, ALONE)]
    with tqdm(desc="Scoring", unit=" pairs", disable=len(batches) == 1) as bar:
        many = len(batches) > ALONE
        for batch, (values, csv) in (
            _in_waves(scorer, chain(batches, rest)) if many else ((b, scorer(b)) for b in batches)
        ):
            bar.update(len(batch))
            yield batch, values, csv


def _in_waves(
    scorer: Scorer, batches: Iterator[pd.DataFrame]
) -> Iterator[tuple[pd.DataFrame, Any]]:
    from joblib import Parallel, cpu_count, delayed

    workers = min(cpu_count(), WORKERS)
    names = [path and path.resolve() for path in (scorer.space_file, scorer.model_file)]
    work = delayed(_in_worker) if workers > 1 else delayed(lambda *given: scorer(given[-1]))
    with Parallel(workers, return_as="generator", batch_size=1) as parallel:
        while wave := list(islice(batches, 6 * workers)):
            yield from zip(
                wave, parallel(work(*names, scorer.features, b) for b in wave), strict=True
            )


_scorer = lru_cache(maxsize=1)(Scorer)


def _in_worker(
    space_file: Path | None, model_file: Path | None, features: str, pairs: pd.DataFrame
) -> Any:
    return _scorer(space_file, model_file, features)(pairs)


def _score(
    space: Space, model: Model | Grader, rows: list[tuple[str, str, str]]
) -> list[tuple[Any, ...]]:
    pairs = [row[:2] for row in rows]
    projections = project_all(space, pairs)
    found = (
        model.grade_all(rows, projections)
        if isinstance(model, Grader)
        else model.judge_all(pairs, projections)
    )
    return [
        (
            *own,
            p.perpendicular_length,
            p.parallel_cosine,
            p.cosine,
            p.unknown_words,
            reason or (p.reason and f"No metrics. {p.reason}"),
        )
        for (*own, reason), p in zip(found, projections, strict=True)
    ]
