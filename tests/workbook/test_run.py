import json
import os
import signal
import subprocess
import sys
import time

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell

from wordgeom.explore.session import MIME

EXPLORER = "import wordgeom as wg\nwg.explore.VennExplorer()"


def test_a_second_run_gives_the_same_bytes_and_an_explorer_leaves_its_picture(add, wordgeom):
    printing = "for word in {'a', 'b', 'c', 'd'}: print(word, flush=True)\ndisplay(1)\nprint('end')"
    path = add("05_venn_geometry", EXPLORER, printing, jupytext={"main_language": "python"})
    assert wordgeom("reproduce", "--only", "05").exit_code == 0
    first = path.read_bytes(), path.stat().st_mtime_ns
    assert wordgeom("reproduce", "--only", "5").exit_code == 0
    assert (path.read_bytes(), path.stat().st_mtime_ns) == first

    notebook = nbformat.read(path, 4)
    assert set(notebook.metadata) == {"kernelspec", "language_info"}
    [explorer] = notebook.cells[0].outputs
    assert set(explorer.data) == {"text/html", "text/plain", MIME}
    assert "S = <b>0.0311</b>" in explorer.data["text/html"]
    words, shown, end = notebook.cells[1].outputs
    assert (sorted(words.text.split()), shown.data["text/plain"]) == (list("abcd"), "1")
    assert end.text == "end\n"


def test_the_kernel_is_this_interpreter_whatever_the_reader_has_set_up(
    add, wordgeom, tmp_path, monkeypatch
):
    other = tmp_path / "jupyter" / "kernels" / "python3"
    other.mkdir(parents=True)
    spec = {"argv": ["false", "{connection_file}"], "display_name": "Other", "language": "python"}
    (other / "kernel.json").write_text(json.dumps(spec))
    startup = tmp_path / "ipython" / "profile_default" / "startup"
    startup.mkdir(parents=True)
    (startup / "mine.py").write_text("mine = 1")
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    monkeypatch.setenv("PATH", os.defpath)
    code = "import os, shutil, sys\nprint(sys.executable, os.getcwd(), 'mine' in dir(), sep='|')"
    path = add("mine", code, "assert shutil.which('wordgeom')")
    assert wordgeom("reproduce", "--only", "mine").exit_code == 0
    printed = nbformat.read(path, 4).cells[0].outputs[0].text
    assert printed == f"{sys.executable}|{path.parent.resolve()}|False\n"


@pytest.mark.parametrize(
    ("code", "reason"), [("1 / 0", "ZeroDivisionError"), ("os._exit(1)", "the kernel died")]
)
def test_a_failure_names_the_cell_and_leaves_the_file(add, wordgeom, code, reason):
    path = add("05_venn_geometry", new_markdown_cell("# Title"), "import os", code)
    before = path.read_bytes()
    result = wordgeom("reproduce", "--only", "05")
    assert result.exit_code == 1
    [message] = result.stderr.splitlines()
    assert f"05_venn_geometry.ipynb failed in cell 3 (In [2], `{code}`)" in message
    assert reason in message
    assert path.read_bytes() == before
    assert os.listdir(path.parent) == [path.name]


def test_an_edit_saved_during_the_run_is_kept(add, wordgeom):
    edit = """
import nbformat
notebook = nbformat.read("mine.ipynb", 4)
notebook.cells[0].source = "My new thought"
nbformat.write(notebook, "mine.ipynb")
"""
    path = add("mine", new_markdown_cell("An old thought"), edit)
    result = wordgeom("reproduce", "--only", "notebooks/mine.ipynb")
    assert result.exit_code == 1
    assert "was edited while it ran" in result.stderr
    assert nbformat.read(path, 4).cells[0].source == "My new thought"


def test_ctrl_c_ends_the_kernel_and_leaves_the_file(add, workbook):
    code = "import os, time\nopen('part', 'w').write(str(os.getpid()))\nos.rename('part', 'pid')"
    path = add("05_venn_geometry", code, "time.sleep(600)")
    before, pid = path.read_bytes(), path.with_name("pid")
    with subprocess.Popen(
        [sys.executable, "-m", "wordgeom", "reproduce"],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # as in a terminal
    ) as command:
        while not pid.exists() and command.poll() is None:
            time.sleep(0.05)
        command.send_signal(signal.SIGINT)
        assert command.communicate(timeout=60)[0].strip() == "Aborted!"
    assert command.returncode == 1
    assert path.read_bytes() == before
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid.read_text()), 0)
