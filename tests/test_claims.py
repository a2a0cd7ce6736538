import json
from pathlib import Path

import pytest

import wordgeom as wg

CLAIMS = """
source = "A paper"
n = { claim = "A <number>", kind = "number", published = "0.30" }
s = { claim = "A statement", kind = "statement" }
u = { claim = "Out of reach", kind = "untestable", published = "5", why = "needs more" }
a = { claim = "An aim", kind = "aim", at_least = 0.9, headline = true }
sum = { claim = "Arithmetic", kind = "number", published = "2", scored = false }
"""


@pytest.fixture
def results(tmp_path, monkeypatch):
    (tmp_path / "data" / "published").mkdir(parents=True)
    (tmp_path / "data" / "published" / "paper.toml").write_text(CLAIMS)
    (tmp_path / "notebooks").mkdir()
    monkeypatch.chdir(tmp_path / "notebooks")
    return wg.Results("01")


def keep(results):
    folder = Path("../data/results")
    folder.mkdir(exist_ok=True)
    (folder / f"{results.notebook}.json").write_text(json.dumps(results.save().records))


def verdict(results, claim):
    keep(results)
    return wg.scorecard().loc[claim, "verdict"]


@pytest.mark.parametrize(
    ("claim", "value", "interval", "expected"),
    [
        ("n", 0.304, None, "reproduced"),
        ("n", 0.306, None, "not reproduced"),
        ("n", 0.5, (0.29, 0.7), "reproduced"),
        ("n", 0.5, (0.31, 0.7), "not reproduced"),
        ("u", 5, None, "not testable here"),
        ("a", 0.9, None, "aim met"),
        ("a", 0.89, (0.8, 1.0), "aim missed"),
    ],
)
def test_numbers(results, claim, value, interval, expected):
    results.number(claim, value, interval)
    assert verdict(results, claim) == expected


@pytest.mark.parametrize(
    ("held", "expected"),
    [(90, "reproduced"), (89, "partly"), (50, "partly"), (49, "not reproduced")],
)
def test_statements(results, held, expected):
    results.statement("s", [i < held for i in range(100)])
    assert verdict(results, "s") == expected


def test_nothing_is_assumed(results):
    assert verdict(results, "n") == "not measured yet"
    with pytest.raises(ValueError, match="no number called"):
        results.number("s", 1)
    with pytest.raises(ValueError, match="True or False"):
        results.statement("s", [float("nan"), 1])
    results.number("n", float("nan"))
    results.statement("s", [])
    assert verdict(results, "n") == verdict(results, "s") == "not testable here"


def test_results_from_different_corpora_say_so(results):
    for notebook, claim, corpus in (("01", "n", "news"), ("02", "a", "novels")):
        results = wg.Results(notebook, corpus)
        results.number(claim, 1)
        keep(results)
    assert wg.scorecard().loc[["n", "a"], "measured"].tolist() == ["1.000 [news]", "1 [novels]"]


def test_claims_are_shown_as_text(results):
    results.number("n", 1)
    assert "A &lt;number&gt;" in results.save()._repr_html_()


def test_the_headlines_lead_and_arithmetic_is_left_out(results):
    results.number("sum", wg.published("sum"))
    assert results.save().records == {}
    assert list(wg.scorecard().index) == ["a", "n", "s", "u"]


def test_a_scoring_block_run_too_early_says_so_and_hides_no_other_error(results, capsys):
    with results:
        results.number("n", not_yet_computed)  # noqa: F821
    assert "run the cells above first" in capsys.readouterr().err
    with pytest.raises(ValueError, match="no number called"), results:
        results.number("unlisted", 1)


def test_the_workbook_leads_with_a_dozen_claims():
    headline = wg.scorecard()["headline"]
    assert headline.sum() == 12 and headline[:12].all()


def test_every_claim_of_the_workbook_is_measured():
    card = wg.scorecard()
    assert card.index[card["verdict"] == "not measured yet"].empty
