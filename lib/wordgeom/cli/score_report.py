"""How far to trust a model: what is known of it, and how it did on a reader's labels."""

from pathlib import Path

import numpy as np

from wordgeom.cli.scoring import Scored
from wordgeom.entailment.detection import Confusion, auc
from wordgeom.entailment.grading import Grader
from wordgeom.entailment.metrics import text_pairs
from wordgeom.entailment.model import Model
from wordgeom.entailment.rte import rte_pairs

AID = "It goes by words, and cannot tell whether they are used rightly: check its grades."


def about_model(model: Model | Grader, file: Path | None) -> str:
    about = model.about
    if isinstance(model, Grader):
        return f"Model: {file}. {about_grader(model)}"
    if file:
        known = " In cross-validation: accuracy {accuracy:.1%}, AUC {auc:.2f}."
        return (
            f"Model: {file}, on the {model.features} features, fitted to "
            f"{about.get('trained_on', 0):,} pairs."
            + (known.format(**about) if "auc" in about else "")
        )
    test = Confusion(*about["test"])
    margin = 1.96 * (test.accuracy * (1 - test.accuracy) / sum(test)) ** 0.5
    made = f" and {about['made']:,} made by rule" if "made" in about else ""
    lines = [
        f"Model: logistic regression on the {model.features} features, fitted to "
        f"{about['trained_on']:,} RTE development pairs{made}.",
        f"Known accuracy: {test.accuracy:.1%} ± {100 * margin:.1f} (d′ {test.d_prime:.2f}, AUC "
        f"{about['test_auc']:.2f}) on {sum(test):,} RTE test pairs, where guessing gets 50%. Other "
        "kinds of text may differ.",
    ]
    if made:
        lines.append(
            "It refuses any hypothesis with an unsupported word, and so most loose paraphrases. "
            "`wordgeom train` fits a model to your own labels."
        )
    if why := about.get("fallback"):
        source = "The metrics are from your space; the probability is from word overlap."
        lines.insert(0, f"{why}, too few to fit a model to its geometry. {source}")
    if test.accuracy - margin <= 0.5:
        lines.append("That is no better than guessing: do not rely on these probabilities.")
    return "\n".join(lines)


def about_grader(grader: Grader) -> str:
    return (
        "Fitted to {trained_on:,} answers to {questions:,} questions, graded {0:g} to {1:g}.\n"
        "In cross-validation, on {held_out} that it had not seen: r = {r:.2f}, and a mean error of "
        "{error:.2f}; always giving the mean grade is off by {error_of_the_mean:.2f}.\n"
        "The student's answer is the text, and the reference is the hypothesis. The model is an "
        "aid to a grader. " + AID
    ).format(*grader.scale, **grader.about)


def about_labels(name: str, y: np.ndarray, p: np.ndarray) -> str:
    """Accuracy beside the baseline, d′, AUC and calibration."""
    table = Confusion.of(y, p > 0.5)
    accuracy = f"{name}: accuracy {table.accuracy:.1%}"
    if y.all() or not y.any():
        return f"{accuracy}, d′ needs labels of both kinds (n = {len(y):,})."
    baseline, commoner = max(y.mean(), 1 - y.mean()), str(y.mean() > 0.5).lower()
    beaten = "" if table.accuracy > baseline else ", which the model does not beat"
    bins = np.digitize(p, [0.25, 0.5, 0.75])
    groups = (bins == k for k in np.unique(bins))
    calibration = (f"{p[g].mean():.0%} → {y[g].mean():.0%} (n = {g.sum():,})" for g in groups)
    return (
        f"{accuracy}, d′ {table.d_prime:.2f} (n = {len(y):,}), AUC {auc(y, p):.2f}.\n"
        f"Baseline: always answering {commoner} gets {baseline:.1%}{beaten}.\n"
        f"Calibration, mean probability → share that is true: {', '.join(calibration)}."
    )


def flipped(y: np.ndarray, scores: np.ndarray) -> list[str]:
    """A warning, if the false pairs outscore the true ones by more than luck."""
    if y.all() or not y.any():
        return []
    luck = ((len(y) + 1) / (12 * y.sum() * (~y).sum())) ** 0.5  # the AUC's spread under guessing
    return [
        "Warning: the labels look flipped, since the pairs labelled false score higher. Check "
        "--entailment, and which column is the label."
    ] * bool(auc(y, scores) < 0.5 - 1.64 * luck)


class Tally:
    """What is kept of each batch, for the report at the end."""

    def __init__(self, model: Model | Grader, fitted_to_rte: bool) -> None:
        self._grades, self._rte = isinstance(model, Grader), fitted_to_rte
        self._columns: list[np.ndarray] = []
        self._training: set[tuple[str, str]] = set()
        self._seen = 0

    def add(self, scored: Scored) -> bytes:
        pairs, values, csv = scored
        labels = pairs["entails"].to_numpy(float, na_value=np.nan)
        self._columns.append(np.array([labels, values], np.float32))
        if self._rte and (both := ~np.isnan(labels + values)).any():
            self._training = self._training or set(text_pairs(rte_pairs("dev")))
            self._seen += sum(pair in self._training for pair in text_pairs(pairs[both]))
        return csv

    def report(self) -> str:
        labels, values = np.hstack(self._columns)
        scored, labelled = ~np.isnan(values), ~np.isnan(labels)
        lines = [
            f"Scored {scored.sum():,} of {len(scored):,} {'answers' if self._grades else 'pairs'}."
        ]
        if not scored.all():
            lines[0] += " The reason column says why not the rest."
        if self._grades:
            return lines[0]
        if not labelled.all():
            lines.append(f"Unlabelled: {(~labelled).sum():,}.")
        if (both := scored & labelled).any():
            y, p = labels[both] == 1, values[both]
            lines += [about_labels("Your labels", y, p), *flipped(y, p)]
        if self._seen:
            lines.append(f"The model was fitted to {self._seen:,} of them, so that flatters it.")
        return "\n".join(lines)
