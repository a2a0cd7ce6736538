import io

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import wordgeom as wg
from wordgeom.cli import main
from wordgeom.cli.train import _grades
from wordgeom.entailment import grading
from wordgeom.files import starter_folder

EXAMPLES = starter_folder() / "data" / "examples"
PAIRS, ANSWERS = EXAMPLES / "pairs.csv", EXAMPLES / "answers.csv"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(main, [*map(str, words)], catch_exceptions=False)


def table(result):
    return pd.read_csv(io.StringIO(result.stdout))


def test_a_trained_model_scores_as_the_classifier_does(run, space):
    assert "cross-validation" in run("train", PAIRS, "-o", "m.json").stderr
    pairs = wg.read_pairs(PAIRS)
    known = pairs.dropna()
    expected = wg.EntailmentClassifier(space, "wordnet").fit(known, known["entails"])
    found = table(run("score", PAIRS, "--model", "m.json"))["probability"]
    np.testing.assert_allclose(found, expected.predict_proba(pairs)[:, 1], atol=1e-6)

    wg.space_from_vectors({"fish": [1, 0]}).save("other.npz")
    refused = run("score", PAIRS, "--model", "m.json", "--space", "other.npz")
    assert (refused.exit_code, refused.stdout) == (1, "") and "another space" in refused.stderr


def test_flipped_labels_are_pointed_out(run):
    pairs = wg.rte("rte3_dev").sample(100, random_state=0)
    pairs.assign(entails=~pairs["entails"]).to_csv("p.csv", index=False)
    assert "look flipped" in run("train", "p.csv", "-o", "m.json").stderr


def test_grades_are_a_ridge_regression_on_the_measures(space):
    answers = pd.read_csv(ANSWERS)
    x = [row[0] for row in grading._measure(space, grading.answer_rows(answers))]
    peer = make_pipeline(StandardScaler(), Ridge(grading.PENALTY)).fit(x, answers["grade"])
    found = wg.fit_grader(space, answers).predict(answers)
    np.testing.assert_allclose(found, peer.predict(x).clip(0, 5))


def test_grades_as_spreadsheets_write_them():
    cells = pd.DataFrame({"grade": ["4,5", "80 %", "5E+00", ".5", " 3 "]})
    assert _grades(cells, "grade") == [4.5, 80, 5, 0.5, 3]


def test_every_answer_that_is_not_empty_gets_a_grade(run):
    graded = pd.read_csv(ANSWERS).rename(columns={"grade": "Mark", "answer": "Student Answer"})
    graded.assign(Mark=graded["Mark"] / 2).to_csv("a.csv", sep=";", decimal=",", index=False)
    assert "graded 0 to 2.5" in run("train", "a.csv", "--grade", "mark", "-o", "g.json").stderr
    answers = ["enqueue and dequeue", "enqueu", "it is", "???", "zzz", ""]
    pd.DataFrame({"answer": answers, "reference": answers[0]}).to_csv("new.csv", index=False)
    found = table(run("score", "new.csv", "--model", "g.json"))
    grades = found["predicted_grade"]
    assert grades.isna().tolist() == [False] * 5 + [True]
    assert grades[0] > grades[1] > grades[2:].max() and grades.dropna().between(0, 2.5).all()
    assert found["missing_words"].fillna("")[:3].tolist() == ["", *["enqueue dequeue"] * 2]
    assert "grades answers" in run("search", EXAMPLES / "town", "fish", "--model", "g.json").stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a.csv", "-o", "m.json"], "--grade"),
        (["a.csv", "--grade", "question", "-o", "m.json"], "must be a number"),
        (["a.csv", "--grade", "score", "-o", "m.json"], "no column 'score'"),
        (["a.csv", "--grade", "grade", "-o", "a.csv"], "is an input"),
        (["a.csv", "--grade", "grade", "-o", "notes.json"], "is not a model"),
    ],
)
def test_bad_input_loses_nothing(run, tmp_path, arguments, message):
    files = {"a.csv": ANSWERS.read_bytes(), "notes.json": b"{}"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    result = run("train", *arguments)
    assert result.exit_code == 1 and message in result.stderr
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == files
