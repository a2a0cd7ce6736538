import io

import pandas as pd
import pytest
from click.testing import CliRunner

import wordgeom as wg
from wordgeom.cli import main


@pytest.fixture
def folder(tmp_path, monkeypatch, axes_space):
    monkeypatch.chdir(tmp_path)
    axes_space.save("space.npz")
    (tmp_path / "notes" / "old").mkdir(parents=True)
    (tmp_path / "notes" / "=a.txt").write_text("Red. Green.\n\nPurple zork.\n")
    (tmp_path / "notes" / "old" / "b.txt").write_text("=Black café.\n", encoding="utf-8")
    return tmp_path


def run(*arguments):
    return CliRunner().invoke(main, arguments)


def rows(result):
    assert result.exit_code == 0, result.output
    return pd.read_csv(io.StringIO(result.stdout))


def test_cohesion_gives_a_row_for_each_file(folder):
    result = run("cohesion", "notes", "--space", "space.npz")
    table = rows(result)
    assert list(table["source"]) == ["'=a.txt", "old/b.txt"]
    assert list(table.iloc[0, 1:6]) == [3, 0, 0.6, 0.8, 0.25]
    assert "1 of 2 texts" in result.stderr and "whole files" in result.stderr


def test_search_gives_paragraphs_best_first(folder):
    table = rows(run("search", "notes", "purple", "--space", "space.npz"))
    assert list(table["passage"]) == ["Purple zork.", "Red. Green."]
    assert run("search", "notes", "café", "--space", "space.npz", "-o", "out.csv").stdout == ""
    saved = (folder / "out.csv").read_text(encoding="utf-8")
    assert saved.startswith("\ufeffsource,passage,score\nold/b.txt,'=Black café.,")
    nothing = run("search", "notes", "xyzzy", "--space", "space.npz")
    assert rows(nothing).empty and "None has anything" in nothing.stderr


def test_support_with_the_default_model_and_a_saved_one(folder, space):
    (folder / "zoo.txt").write_text("The keeper fed a giraffe.\n\nThe shop sells tickets.\n")
    claim = ("search", "zoo.txt", "The keeper fed a hungry zebra.", "-n", "1")
    table = rows(run(*claim, "--support"))
    assert table["unsupported_words"][0] == "hungry zebra" and table["probability"][0] < 0.5
    wg.rte_model(space).save("model.json")
    assert rows(run(*claim, "--model", "model.json")).equals(table)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("cohesion", "rows.csv", "-o", "rows.csv"), "is an input"),
        (("search", "rows.csv", "red", "-o", "out.xlsx"), "ends in .csv"),
        (("search", "rows.csv", "the"), "only stop words"),
    ],
)
def test_bad_input_loses_nothing(folder, arguments, message):
    (folder / "rows.csv").write_text("text\nRed. Green.\n")
    result = run(*arguments, "--space", "space.npz")
    assert result.exit_code == 1 and message in result.stderr and not result.stdout
    assert (folder / "rows.csv").read_text() == "text\nRed. Green.\n"
