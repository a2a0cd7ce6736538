import csv
import io
import json
import os
import re
import subprocess
import sys
from functools import partial
from itertools import islice

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from scipy.stats import norm
from sklearn.metrics import roc_auc_score

import wordgeom as wg
from wordgeom.cli import main, scoring
from wordgeom.cli.chosen_space import describe
from wordgeom.files import starter_folder
from wordgeom.text import pairs as pair_files
from wordgeom.text.corpus import join_short
from wordgeom.text.datasets import brown_sentences

EXAMPLES = starter_folder() / "data" / "examples"
PAIRS = EXAMPLES / "pairs.csv"


@pytest.fixture(scope="module")
def spaces(tmp_path_factory):
    folder = tmp_path_factory.mktemp("spaces")
    brown = wg.build_space(islice(join_short(brown_sentences()), 800), dims=80)
    brown.save(folder / "brown.npz")
    brown.truncate(4).save(folder / "flat.npz")
    town = wg.read_corpus(EXAMPLES / "town", split="paragraphs")
    wg.build_space(town, dims=30).save(folder / "town.npz")
    return folder


@pytest.fixture
def score(spaces, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("wordgeom.entailment.rte.cache_folder", lambda: spaces / "cache")

    def run(*arguments, space="town"):
        arguments = ["score", "--space", spaces / f"{space}.npz", *arguments]
        return CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)

    return run


def table(result):
    return pd.read_csv(io.StringIO(result.stdout), dtype={"id": str})


def test_scores_and_known_accuracy_are_the_classifiers(score, spaces):
    result = score(PAIRS, "--features", "residual", space="brown")
    space, pairs = wg.load_space(spaces / "brown.npz"), wg.read_pairs(PAIRS)
    dev, test = (
        pd.concat([wg.rte(f"rte{n}_{part}") for n in (1, 2, 3)]) for part in ("dev", "test")
    )
    model = wg.EntailmentClassifier(space, "residual").fit(dev, dev["entails"])
    scores = table(result)
    assert scores["id"].tolist() == pairs["id"].tolist()
    np.testing.assert_allclose(scores["probability"], model.predict_proba(pairs)[:, 1], atol=1e-6)
    metrics = ["perpendicular_length", "parallel_cosine", "cosine"]
    np.testing.assert_allclose(scores[metrics], wg.basis_metrics(space, pairs)[metrics], atol=1e-6)

    accuracy = np.mean(model.predict(test) == test["entails"])
    assert "residual features" in result.stderr
    assert re.search(rf"Known accuracy: {accuracy:.1%}.* on {len(test):,} RTE test", result.stderr)


def test_accuracy_and_d_prime_count_only_rows_with_a_label_and_a_score(score):
    result = score(PAIRS)
    scores = table(result).dropna(subset=["entails", "predicted"])
    truth, answer = scores["entails"].astype(bool), scores["predicted"].astype(bool)
    # One rate is 0 or 1 here, so a half is added to each count.
    z = [norm.ppf((answer[kind].sum() + 0.5) / (kind.sum() + 1)) for kind in (truth, ~truth)]
    d_prime = z[0] - z[1]
    assert f"accuracy {np.mean(truth == answer):.1%}, d′ {d_prime:.2f} (n = 15)" in result.stderr
    assert f"AUC {roc_auc_score(truth, scores['probability']):.2f}" in result.stderr
    assert f"gets {max(truth.mean(), 1 - truth.mean()):.1%}" in result.stderr
    low = scores[scores["probability"] < 0.25]
    assert f"{low['probability'].mean():.0%} → {low['entails'].mean():.0%}" in result.stderr
    assert "Scored 16 of 16" in result.stderr and "flipped" not in result.stderr
    assert "Unlabelled: 1." in result.stderr


def test_a_row_that_cannot_be_scored_stays_with_its_reason(score, tmp_path):
    (tmp_path / "p.csv").write_text("text,hypothesis\nfish zorble,zorble\n,fish\nfish,fish\n")
    result = score("p.csv")
    scores = table(result)
    assert scores["probability"].isna().tolist() == [False, True, False]
    assert scores["predicted"].isna().tolist() == [False, True, False]
    assert scores["reason"][0].startswith("No metrics. No word of the hypothesis is known")
    assert scores["reason"].notna().tolist() == [True, True, False]
    assert scores["unknown_words"][0] == "zorble"
    assert "Your labels" not in result.stderr


@pytest.mark.parametrize(("space", "why"), [("town", "knows only"), ("flat", "With 4 dimensions")])
def test_a_space_that_cannot_read_rte_falls_back_and_says_so(score, space, why):
    result = score(PAIRS, "--features", "paper", space=space)
    assert why in result.stderr
    assert "overlap features" in result.stderr
    assert result.stdout == score(PAIRS, "--features", "overlap", space=space).stdout


def test_the_model_is_cached_for_its_space_and_mended_if_damaged(score, tmp_path, monkeypatch):
    monkeypatch.setattr("wordgeom.entailment.rte.cache_folder", lambda: tmp_path / "cache")
    first, second = score(PAIRS), score(PAIRS)
    assert ("Fitting" in first.stderr, "Fitting" in second.stderr) == (True, False)
    [cached] = (tmp_path / "cache").rglob("*.json")
    cached.write_text("{")
    assert first.stdout == second.stdout == score(PAIRS).stdout
    assert "Fitting" in score(PAIRS, space="flat").stderr


@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_cell_runs_as_a_formula(score, tmp_path, delimiter):
    texts = ["=1+1", "+fish", "-fish", "@SUM(1)", "fish;=1+1", "a\t=1", "a\r=1", "a\n@b"]
    rows = [{"text": t, "hypothesis": t, "=name": f" {t}", "x": "-3.5"} for t in texts]
    (tmp_path / "p.jsonl").write_text("\n".join(map(json.dumps, rows)))
    result = score("p.jsonl")
    for row in csv.reader(io.StringIO(result.stdout), delimiter=delimiter):
        assert not any(re.match(r"\s*[=+@]|\s*-\D", cell) for cell in row)
    assert table(result)["x"].tolist() == [-3.5] * len(texts)


def test_an_output_file_can_be_scored_again(score, tmp_path):
    assert score(PAIRS, "-o", "scores.csv").stdout == ""
    assert (tmp_path / "scores.csv").read_text("utf-8-sig") == score(PAIRS).stdout
    again = table(score("scores.csv"))
    pd.testing.assert_series_equal(again["cosine"], again["input_cosine"], check_names=False)


@pytest.mark.parametrize("alone", [9, 2], ids=["in this process", "in others"])
def test_batches_change_nothing_but_show_progress(score, monkeypatch, alone):
    whole = score(PAIRS)
    monkeypatch.setattr(pair_files, "pair_batches", partial(pair_files.pair_batches, size=3))
    monkeypatch.setattr(scoring, "ALONE", alone)
    batched = score(PAIRS)
    assert batched.stdout == whole.stdout
    assert "16 pairs" in batched.stderr


def test_pairs_that_the_model_was_fitted_to_are_pointed_out(score, tmp_path):
    wg.rte().head(3).to_csv(tmp_path / "p.csv", index=False)
    assert "fitted to 3 of them" in score("p.csv", space="brown").stderr


def test_glue_labels(score):
    result = score(EXAMPLES / "glue_style.tsv", "--entailment", 0)
    assert table(result)["entails"].tolist() == [True, False, True]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["p.csv", "-o", "./p.csv"], "is an input"),
        (["p.csv", "-o", "scores.xlsx"], "ends in .csv"),
        (["p.csv", "--space", "p.csv"], "not a saved space"),
        (["p.csv", "--label", "gold"], "no label column"),
        (["p.csv", "--model", "p.csv"], "not a model"),
    ],
)
def test_bad_input_gets_one_line_and_loses_nothing(score, tmp_path, arguments, message):
    (tmp_path / "p.csv").write_bytes(PAIRS.read_bytes())
    result = score(*arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert message in line
    assert (tmp_path / "p.csv").read_bytes() == PAIRS.read_bytes()


def test_the_default_gives_evidence_and_unsupported_words(score, tmp_path):
    (tmp_path / "p.csv").write_text("text,hypothesis\nA giraffe ate.,An animal ate hay.\n")
    [row] = table(score("p.csv")).to_dict("records")
    assert (row["predicted"], row["evidence"], row["unsupported_words"]) == (
        False,
        "A giraffe ate.",
        "hay",
    )


def test_overlap_needs_no_known_word(score, tmp_path):
    (tmp_path / "p.csv").write_text("text,hypothesis\nenqueue and dequeue,enqueue and dequeue\n")
    assert table(score("p.csv", "--features", "overlap"))["probability"][0] > 0.5


def test_flipped_labels_are_pointed_out(score, tmp_path):
    pairs = wg.read_pairs(PAIRS).dropna()
    pairs.assign(entails=~pairs["entails"]).to_csv(tmp_path / "p.csv", index=False)
    assert "look flipped" in score("p.csv").stderr


def test_the_space_of_another_corpus_is_named(monkeypatch):
    monkeypatch.setenv("WORDGEOM_CORPUS", "mine.txt")
    assert "built from mine.txt" in describe(wg.space_from_vectors({"a": [1]}), None)


@pytest.mark.skipif(sys.platform != "linux", reason="needs ulimit")
def test_a_full_disk_is_an_error(spaces, tmp_path):
    command = 'ulimit -f 5; "$0" -m wordgeom score "$1" --space "$2" --features overlap > "$3"'
    given = [sys.executable, PAIRS, spaces / "town.npz", tmp_path / "out.csv"]
    env = os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(["sh", "-c", command, *given], env=env, capture_output=True)
    assert done.returncode == 1 and (tmp_path / "out.csv").stat().st_size == 5 * 512
