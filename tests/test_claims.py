import pytest

import wordgeom as wg

CLAIMS = """
source = "A paper"
n = { claim = "A <number>", kind = "number", published = "0.30" }
s = { claim = "A statement", kind = "statement" }
u = { claim = "Out of reach", kind = "untestable", published = "5", why = "needs more" }
a = { claim = "An aim", kind = "aim", at_least = 0.9 }
"""


@pytest.fixture
def results(tmp_path, monkeypatch):
    (tmp_path / "data" / "published").mkdir(parents=True)
    (tmp_path / "data" / "published" / "paper.toml").write_text(CLAIMS)
    (tmp_path / "notebooks").mkdir()
    monkeypatch.chdir(tmp_path / "notebooks")
    return wg.Results("01")


def verdict(results, claim):
    results.save()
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
        results.save()
    assert wg.scorecard().loc[["n", "a"], "measured"].tolist() == ["1.000 [news]", "1 [novels]"]


def test_claims_are_shown_as_text(results):
    results.number("n", 1)
    assert "A &lt;number&gt;" in results.save()._repr_html_()


def test_every_claim_of_the_workbook_is_measured():
    card = wg.scorecard()
    assert card.index[card["verdict"] == "not measured yet"].empty
