import subprocess
import sys

import pytest
from click.testing import CliRunner

from wordgeom.cli import COMMANDS, main


def test_help_lists_every_command_without_loading_a_library():
    command = [sys.executable, "-X", "importtime", "-m", "wordgeom", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert all(f"\n  {name} " in result.stdout for name in COMMANDS)
    assert "...\n" not in result.stdout.partition("Commands:")[2]  # no summary is cut short
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"numpy", "pandas", "matplotlib", "nbformat"}


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (ValueError("Two\n  lines."), "Error: Two lines.\n"),
        (PermissionError(13, "Permission denied", "x"), "Error: x: Permission denied.\n"),
    ],
)
def test_bad_input_is_one_line_and_a_failure(monkeypatch, error, message):
    def fail(folder):
        raise error

    monkeypatch.setattr("wordgeom.workbook.starter.lay_out", fail)
    result = CliRunner().invoke(main, ["init", "x"])
    assert (result.exit_code, result.stdout, result.stderr) == (1, "", message)
