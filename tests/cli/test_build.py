import shutil
import time

import numpy as np
import pytest
from click.testing import CliRunner

import wordgeom as wg
from wordgeom.cli import main
from wordgeom.files import starter_folder


@pytest.fixture(autouse=True)
def town(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(starter_folder() / "data/examples/town", tmp_path / "town")


def build(arguments):
    return CliRunner().invoke(main, ["build", *arguments.split()], catch_exceptions=False)


def test_a_slow_corpus_gets_a_progress_bar(capsys):
    wg.build_space(
        (time.sleep(0.2) or text for text in ["red", "red fox", "hen"]), 2, progress=True
    )
    assert "Counting words" in capsys.readouterr().err


def test_the_command_builds_what_the_library_does(town):
    result = build("town -o s.npz --split paragraphs --dims 9 --weighting tf-idf --min-count 2")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "Documents: paragraphs at blank lines (4 files)." in result.stderr
    assert "9 dimensions, from 48 documents" in result.stderr
    corpus = wg.read_corpus(town, split="paragraphs")
    expected = wg.build_space(corpus, 9, weighting="tf-idf", min_count=2)
    assert wg.load_space("s.npz").settings == expected.settings
    np.testing.assert_allclose(wg.load_space("s.npz").vectors, expected.vectors)


def test_stop_words(tmp_path):
    (tmp_path / "stop.txt").write_text("Bread, flour  # not oven\nboat\n")
    build("town -o s.npz --dims 3 --stop-words stop.txt")
    assert wg.load_space("s.npz").settings.stop_words == {"bread", "flour", "boat"}
    build("town -o s.npz --dims 3 --stop-words none")
    assert "the" in wg.load_space("s.npz").words


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("town/clinic.txt -o town/clinic.txt", "is an input"),
        ("town -o town/../town/clinic.txt", "is an input"),
        ("town/bakery.txt -o town/clinic.txt", "exists and is not a space"),
        ("town -o absent/s.npz", "does not exist"),
        ("empty.txt -o s.npz", "holds no documents"),
        ("town/clinic.txt --column body -o s.npz", "has no column 'body'"),
        ("town --stop-words absent.txt -o s.npz", "No such file"),
    ],
)
def test_bad_input_gets_one_line_and_loses_nothing(tmp_path, town, arguments, message):
    (tmp_path / "empty.txt").touch()
    before = (town / "clinic.txt").read_bytes()
    result = build(f"{arguments} --dims 3")
    assert result.exit_code == 1
    [line] = result.stderr.splitlines()
    assert message in line
    assert (town / "clinic.txt").read_bytes() == before


def test_a_failed_build_leaves_the_old_space():
    build("town -o mine --dims 3")
    assert "too small for 300 dimensions" in build("town -o mine").stderr
    assert wg.load_space("mine").dims == 3


def test_skipped_files_are_reported_in_a_sentence(town):
    (town / "minutes.pdf").touch()
    assert build("town -o s.npz --dims 3").stderr.startswith("Warning: Skipped 1 of the files")
