"""environment.yml and the Makefile."""

import os
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
ON_CONDA = {"matplotlib": "matplotlib-base", "nbconvert": "nbconvert-core"}  # no Qt, no pandoc
BY_PIP = {"chardet", "sentencex"}

# Stands in for conda: makes the prefix, notes what it was asked, and fails if told to.
CONDA = """#!/bin/sh
echo "$2" >> calls
mkdir -p "$4/conda-meta" "$4/bin"
[ -z "$FAIL" ] || exit 1
printf '#!/bin/sh\\n' > "$4/bin/wordgeom"
chmod +x "$4/bin/wordgeom"
"""


def test_conda_installs_what_pyproject_asks_for_and_the_corpora():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    environment = yaml.safe_load((ROOT / "environment.yml").read_text())
    wanted = [
        ON_CONDA.get(name, name) + sign + version
        for name, sign, version in (line.partition(">=") for line in project["dependencies"])
        if name not in BY_PIP
    ]
    python, *packages = environment["dependencies"]
    assert packages == [*wanted, "nltk_data", "nodejs", "pip", {"pip": ["-e ."]}]
    assert python.startswith("python=3.")
    assert environment["channels"] == ["conda-forge"]


@pytest.fixture
def make(tmp_path):
    for name in ("Makefile", "environment.yml", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "conda").write_text(CONDA)
    (tmp_path / "conda").chmod(0o755)

    def make(**env):
        command = ["make", "env", "CONDA=./conda"]
        return subprocess.run(command, cwd=tmp_path, env={"PATH": os.environ["PATH"], **env})

    return make


def test_a_half_made_environment_is_made_again_and_a_whole_one_is_not(make, tmp_path):
    assert make(FAIL="yes").returncode != 0
    assert make().returncode == 0
    assert make().returncode == 0
    assert (tmp_path / "calls").read_text().split() == ["create", "create"]


def test_a_readers_environment_is_never_thrown_away(make, tmp_path):
    mine = tmp_path / ".venv" / "conda-meta" / "mine.json"
    mine.parent.mkdir(parents=True)
    mine.touch()
    assert make(FAIL="yes").returncode != 0
    assert make().returncode == 0
    assert (tmp_path / "calls").read_text().split() == ["update", "update"]
    assert mine.exists()
