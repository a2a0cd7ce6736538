"""The package as a stranger gets it: in a clean environment, far from the checkout."""

import hashlib
import os
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

from wordgeom.text import nltk_data
from wordgeom.workbook.notebooks import CHAPTERS

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.slow


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def install(requirement, folder, pins=()):
    """Install into a new venv, and `init` a workbook. Returns it, and a way to run commands."""
    run(sys.executable, "-m", "venv", folder / "venv")
    run(folder / "venv/bin/pip", "install", "--no-compile", requirement, *pins, cwd=folder)
    env = os.environ | {
        "NLTK_DATA": str(nltk_data.locate("rte").parents[1]),
        "WORDGEOM_CACHE": str(folder / "cache"),
        "PATH": os.defpath,
        "PYTHONPATH": "",
    }
    command, workbook = folder / "venv/bin/wordgeom", folder / "my workbook"
    run(command, "init", workbook, cwd=folder, env=env)
    return workbook, lambda *arguments: run(command, *arguments, cwd=workbook, env=env)


def digests(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(p.relative_to(folder)): hashlib.sha256(p.read_bytes()).hexdigest() for p in files}


def test_from_a_wheel_it_reproduces_and_a_second_run_changes_nothing(tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert not [name for name in archive.namelist() if name.endswith((".npz", ".pyc"))]
        package = (ROOT / "lib/wordgeom").rglob("*.*")
        needed = {p.relative_to(ROOT / "lib").as_posix() for p in package if p.suffix != ".pyc"}
        assert needed <= set(archive.namelist())
    workbook, wordgeom = install(wheel, tmp_path)

    assert "not measured yet" not in wordgeom("reproduce")
    first = digests(workbook)
    assert {f"site/{name}.html" for name in CHAPTERS} < set(first)
    assert {"figures/README.md", "figures/olney_fig2_roc.pdf"} < set(first)
    wordgeom("reproduce")
    assert digests(workbook) == first
    wordgeom("reproduce", "--only", "04")
    assert digests(workbook) == first


def test_the_lowest_versions_that_we_allow_work(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    pins = [line.partition(",")[0].replace(">=", "==") for line in project["dependencies"]]
    workbook, wordgeom = install(ROOT, tmp_path, pins)
    wordgeom("reproduce", "--only", "04")  # figures, a fit and an explorer
    wordgeom("export", next(workbook.glob("notebooks/04_*.ipynb")), "-o", "04.html")
    assert "<h1" in (workbook / "04.html").read_text(encoding="utf-8")
    (workbook / "page.html").write_bytes("<p>The café sells bread.<p>Boats sail.".encode("cp1252"))
    wordgeom("build", "page.html", "--dims", "2", "-o", "page.npz")
    assert "probability" in wordgeom("score", "data/examples/pairs.csv")


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="not a clone")
def test_from_git_it_runs_a_notebook_on_the_real_data(tmp_path):
    workbook, wordgeom = install(f"git+{ROOT.as_uri()}", tmp_path)
    results = workbook / "data/results/04.json"
    results.unlink()
    wordgeom("reproduce", "--only", "04")
    assert results.exists()
    assert tuple(sorted(path.stem for path in workbook.glob("notebooks/*"))) == CHAPTERS
