"""The comparison of fresh results with the committed ones, which `.ci/run` makes."""

import json
import runpy
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / ".ci" / "compare_results.py"
differences = runpy.run_path(str(SCRIPT))["differences"]

D_PRIME = "olney_test_d_prime", {"value": 0.367, "interval": [0.12, 0.611]}
SPLITS = "olney_basis_significant", {"holds": 895, "cases": 1000}
PAIRS = "olney_antonyms", {"holds": 20, "cases": 20}
K = "chen_k", {"value": 0.634}
TERMS = "olney_terms", {"value": 146875.0}


@pytest.fixture
def folders(tmp_path):
    def write(*contents):
        for name, records in zip(("committed", "fresh"), contents, strict=True):
            (tmp_path / name).mkdir()
            (tmp_path / name / "04.json").write_text(json.dumps(records))
        return tmp_path / "committed", tmp_path / "fresh"

    return write


@pytest.mark.parametrize(
    ("claim", "change", "complaint"),
    [
        (D_PRIME, {"value": 0.371, "interval": [0.128, 0.607]}, ""),
        (D_PRIME, {"value": 0.33}, "value was 0.367"),
        (D_PRIME, {"interval": [0.02, 0.611]}, "low was 0.12"),
        (SPLITS, {"holds": 891}, ""),
        (SPLITS, {"holds": 870}, "holds was 895"),
        (SPLITS, {"holds": 900}, "was 'partly', and is now 'reproduced'"),
        (PAIRS, {"holds": 19}, "holds was 20"),
        (K, {"value": 0.636}, "is now 'not reproduced'"),
        (TERMS, {"value": 146874.0}, "value was 146875"),
    ],
)
def test_rounding_passes_and_a_real_change_does_not(folders, claim, change, complaint):
    key, record = claim
    found = list(differences(*folders({key: record}, {key: record | change})))
    assert [complaint in line for line in found] == [True] * bool(complaint)


def test_a_verdict_that_a_changed_rule_flips_is_caught(folders):
    key, record = K
    [line] = differences(*folders({key: record | {"verdict": "not reproduced"}}, {key: record}))
    assert "the verdict was 'not reproduced'" in line


def test_a_claim_that_comes_or_goes_fails_the_script(folders, monkeypatch):
    monkeypatch.setattr("sys.argv", ["", *map(str, folders(dict([K]), dict([TERMS])))])
    with pytest.raises(SystemExit, match=r"chen_k: not in .*fresh\nolney_terms: not in .*commit"):
        runpy.run_path(str(SCRIPT), run_name="__main__")
