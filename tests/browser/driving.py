"""Starting JupyterLab on loopback, and driving it in the Chromium on PATH."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
PATIENCE = 240_000  # milliseconds: a cold cache has the space to build


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
        yield browser
        browser.close()


@contextmanager
def jupyterlab(workbook, theme="JupyterLab Light"):
    """Run `wordgeom lab` with none of this user's settings, and give its address and token."""
    settings = {
        "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
        "apputils-extension/themes": {"theme": theme},
        "notebook-extension/tracker": {"windowingMode": "none"},  # every cell stays in the page
    }
    with tempfile.TemporaryDirectory() as scratch:
        home, token = Path(scratch), secrets.token_hex()
        for name, values in settings.items():
            file = home / "lab/user-settings/@jupyterlab" / f"{name}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values))
        folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        env = os.environ | dict.fromkeys(folders, scratch) | {"JUPYTER_TOKEN": token}
        command = [
            *(sys.executable, "-m", "wordgeom", "lab", "--no-browser", "--ip=127.0.0.1"),
            "--port=0",
            "--expose-app-in-browser",
            "--log-level=ERROR",
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
            *(["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
        ]
        with subprocess.Popen(command, cwd=workbook, env=env) as server:
            try:
                yield _address(server, home), token
            finally:
                server.terminate()


def _address(server, home):
    # The server writes this file, and then its page for opening a browser, once it is listening.
    deadline = time.monotonic() + 60
    while not any(home.glob("jpserver-*-open.html")):
        assert server.poll() is None and time.monotonic() < deadline, "JupyterLab did not start"
        time.sleep(0.1)
    return json.loads(next(home.glob("jpserver-*.json")).read_text())["url"]


def command(page, name):
    page.evaluate("name => window.jupyterapp.commands.execute(name).then(() => null)", name)


def open_notebook(page, server, notebook):
    address, token = server
    page.goto(f"{address}lab/tree/notebooks/{notebook}.ipynb?reset&token={token}")
    page.wait_for_function(
        """() => {
            const context = window.jupyterapp?.shell.currentWidget?.sessionContext;
            return context?.isReady && context.session?.kernel?.status === "idle";
        }""",
        timeout=PATIENCE,
    )


def run_all(page, server, notebook):
    """Open a notebook of the workbook, and run every cell."""
    open_notebook(page, server, notebook)
    command(page, "notebook:clear-all-cell-outputs")
    command(page, "notebook:run-all-cells")
    expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0, timeout=PATIENCE)
    errors = page.locator('[data-mime-type="application/vnd.jupyter.stderr"]', has_text="Traceback")
    assert errors.all_inner_texts() == []


SEVEN = {
    "neighbors": "wg.explore.NeighborsExplorer(space.scaled(1))",
    "gram_schmidt": "wg.explore.GramSchmidtExplorer()",
    "projection": "wg.explore.ProjectionExplorer(space)",
    "threshold": "wg.explore.ThresholdExplorer(pairs.entails, p)",
    "venn": "wg.explore.VennExplorer()",
    "simulation": "wg.explore.SimulationExplorer()",
    "sentences": "wg.explore.SentenceExplorer()",
}
SETUP = """import wordgeom as wg
space, pairs, dev = wg.default_space(), wg.rte("rte1_test"), wg.rte("rte1_dev")
p = wg.EntailmentClassifier(space).fit(dev, dev.entails).predict_proba(pairs)[:, 1]"""


def write_seven(workbook):
    """A notebook, "seven", with each explorer in a cell."""
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(source) for source in (SETUP, *SEVEN.values())],
        metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
    )
    nbformat.write(notebook, path := Path(workbook, "notebooks", "seven.ipynb"))
    return path


def explorer(page, kind):
    """The live explorer of this kind, scrolled into view."""
    found = page.locator(f".wg-explorer.wg-{kind}").first
    found.locator("svg").first.wait_for()
    found.evaluate("element => element.scrollIntoView({block: 'center'})")
    return found


def mark(explorer, target):
    return explorer.locator(f'[data-target="{target}"]')


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, across, down, steps=4):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + across, start[1] + down, steps=steps)
    page.mouse.up()


@contextmanager
def redrawn(explorer):
    """Wait, after the block, until the explorer has a new picture."""
    picture = explorer.locator(".wg-picture").element_handle()
    before = picture.evaluate("element => element.outerHTML")
    yield
    explorer.page.wait_for_function(
        "([e, before]) => e.outerHTML !== before", arg=[picture, before]
    )
