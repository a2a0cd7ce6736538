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


def run_all(page, server, notebook):
    """Open a notebook of the workbook, and run every cell."""
    address, token = server
    page.goto(f"{address}lab/tree/notebooks/{notebook}.ipynb?reset&token={token}")
    page.wait_for_function(
        """() => {
            const context = window.jupyterapp?.shell.currentWidget?.sessionContext;
            return context?.isReady && context.session?.kernel?.status === "idle";
        }""",
        timeout=PATIENCE,
    )
    command(page, "notebook:clear-all-cell-outputs")
    command(page, "notebook:run-all-cells")
    expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0, timeout=PATIENCE)
    errors = page.locator('[data-mime-type="application/vnd.jupyter.stderr"]', has_text="Traceback")
    assert errors.all_inner_texts() == []


def explorers(page):
    return page.locator(".jp-OutputArea-output > .widget-vbox")


def picture(explorer):
    return explorer.locator("img.widget-image")


@contextmanager
def redrawn(explorer):
    """Wait, after the block, until the explorer has a new picture."""
    before = picture(explorer).get_attribute("src")
    yield
    expect(picture(explorer)).not_to_have_attribute("src", before, timeout=30_000)
