"""What pages need of other people's code: pinned, fetched once by npm and pip, and cached."""

import gzip
import hashlib
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import threading
import time
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path

from wordgeom.files import cache_folder

RECIPE = 2  # raise this when the same downloads would be prepared otherwise
PYODIDE, NUMPY, MATHJAX = "314.0.8", "2.6.0", "3.2.2"  # MathJax is the one that JupyterLab 4 has
SCRIPTS = Path(__file__).with_name("scripts")
_WHEEL = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "--only-binary=:all:"]
_SHA256 = {
    "pyodide": "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    "numpy": "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    "mathjax": "1b9c0a1c44df864e915690558e72adb9cc5203360daefd385084ced3b6c64c09",
}
_FETCHING = threading.Lock()
_FAILED: dict[Path, tuple[float, str]] = {}  # when, and why


class Unavailable(ValueError):
    """A part of the runtime cannot be had. A page can do without it."""


def mathjax() -> Path:
    """The folder of MathJax, which node runs as a page is written."""
    return _cached(f"mathjax-{MATHJAX}", _fetch_mathjax)


def python() -> Path:
    """The folder of what a browser needs to run Python and NumPy, each file gzipped."""
    return _cached(f"pyodide-{PYODIDE}-numpy-{NUMPY}", _fetch_python)


def run(program: str, *arguments: object, given: str = "", folder: Path | None = None) -> str:
    """What a program prints. This environment's own node and npm come before any others."""
    path = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    if not (found := shutil.which(program, path=path)):
        raise Unavailable(f"{program} is not installed (it comes with Node.js)")
    try:
        done = subprocess.run(
            [found, *map(str, arguments)],
            input=given,
            capture_output=True,
            encoding="utf-8",
            cwd=folder,
            env=os.environ | {"PATH": path},
            timeout=600,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Unavailable(f"{Path(program).name} did not finish") from error
    if done.returncode:
        lines = done.stderr.strip().splitlines() or ["no message"]
        cause = next((line for line in lines if "error" in line.lower()), lines[-1])
        raise Unavailable(f"{Path(program).name} failed ({cause[:200]})")
    return done.stdout


def archive(files: Mapping[str, bytes]) -> bytes:
    """A line of names and sizes, then the contents. worker.js unpacks this faster than a zip."""
    sizes = json.dumps([(name, len(content)) for name, content in files.items()])
    return b"".join([sizes.encode(), b"\n", *files.values()])


def packed(content: bytes) -> bytes:
    return gzip.compress(content, 6, mtime=0)


def _cached(name: str, fetch: Callable[[Path, Path], None]) -> Path:
    folder = cache_folder() / "runtime" / f"{name}-{RECIPE}"
    with _FETCHING:
        if folder.is_dir():
            return folder
        # With no network, each page of a site would otherwise wait for the same failure.
        if folder not in _FAILED or time.monotonic() > _FAILED[folder][0] + 30:
            try:
                folder.parent.mkdir(parents=True, exist_ok=True)
                with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
                    (ready := Path(scratch, "ready")).mkdir()
                    fetch(Path(scratch).resolve(), ready)
                    ready.rename(folder)  # so that a folder that is there is whole
            except (OSError, Unavailable) as error:
                _FAILED[folder] = time.monotonic(), str(error)
        if not folder.is_dir():
            raise Unavailable(_FAILED[folder][1])
        return folder


def _fetch_mathjax(scratch: Path, ready: Path) -> None:
    package = _from_npm("mathjax", MATHJAX, scratch)
    for name in ("es5", "package.json", "LICENSE"):
        (package / name).rename(ready / name)


def _fetch_python(scratch: Path, ready: Path) -> None:
    package = _from_npm("pyodide", PYODIDE, scratch)
    wanted = f"numpy=={NUMPY}"
    pip = ("-m", "pip", "download", "--no-deps", "--retries=1", *_WHEEL)
    run(sys.executable, *pip, wanted, folder=scratch)
    with zipfile.ZipFile(_verified("numpy", scratch)) as wheel:
        unused = {"tests", "f2py", "testing", "include", "_examples"}
        names = [name for name in wheel.namelist() if unused.isdisjoint(name.split("/"))]
        wheel.extractall(scratch / "site", [n for n in names if not n.endswith((".pyi", ".a"))])
    run("node", SCRIPTS / "precompile.mjs", scratch)

    files = (path for path in sorted(scratch.glob("site/**/*")) if path.is_file())
    numpy = {path.relative_to(scratch / "site").as_posix(): path.read_bytes() for path in files}
    (ready / "numpy").write_bytes(packed(archive(numpy)))
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"):
        (ready / name).write_bytes(packed((package / name).read_bytes()))
    lock = json.loads((package / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    (ready / "pyodide-lock.json").write_bytes(packed(json.dumps(lock).encode()))


def _from_npm(name: str, version: str, scratch: Path) -> Path:
    patience = ("--fetch-retries=0", "--fetch-timeout=60000")
    run("npm", "pack", f"{name}@{version}", "--ignore-scripts", *patience, folder=scratch)
    with tarfile.open(_verified(name, scratch)) as package:
        package.extraction_filter = getattr(tarfile, "data_filter", None)  # from Python 3.11.4
        package.extractall(scratch)
    return scratch / "package"


def _verified(name: str, scratch: Path) -> Path:
    path = next(scratch.glob(f"{name}-*"), None)
    if path is None or hashlib.sha256(path.read_bytes()).hexdigest() != _SHA256[name]:
        raise Unavailable(f"the download of {name} is not the pinned one")
    return path
