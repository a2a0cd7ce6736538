"""Imports point down the layers, and the core stays light."""

import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "lib" / "wordgeom"
LAYERS = [
    {"files", "checks"},
    {"text"},
    {"lsa", "contextual", "venn"},
    {"entailment"},
    {"search"},
    {"plots", "claims"},
    {"explore"},
    {"cli", "workbook", "__main__"},
]
LEVEL = {part: level for level, parts in enumerate(LAYERS) for part in parts}
MODULES = [path for path in sorted(PACKAGE.rglob("*.py*")) if path.suffix in (".py", ".pyi")]


def imports(path):
    package = ".".join(path.relative_to(PACKAGE.parent).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize(
    "path",
    [path for path in MODULES if (path.parent, path.stem) != (PACKAGE, "__init__")],
    ids=lambda path: path.relative_to(PACKAGE).as_posix(),
)
def test_imports_point_down(path):
    part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
    for name in imports(path):
        top, other, *_ = [*name.split("."), ""]
        assert not name.startswith("matplotlib.pyplot")
        assert top != "matplotlib" or part == "plots"
        assert top != "ipywidgets" or part == "explore"
        if top == "wordgeom" and other != part:
            level = LEVEL.get(other, LEVEL["explore"])  # the public names are for the top layer
            assert level <= LEVEL[part], name
            assert level < LEVEL[part] or level >= LEVEL["plots"], name
            assert part != "entailment" or other in ("text", "checks"), name


def test_projecting_loads_nothing_heavy(axes_space, tmp_path):
    axes_space.save(tmp_path / "space.npz")
    script = (
        "import sys, wordgeom as wg; wg.project(wg.load_space(sys.argv[1]), 'red', 'purple');"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output(
        [sys.executable, "-c", script, tmp_path / "space.npz"], text=True
    )
    assert {"matplotlib", "ipywidgets", "IPython", "sklearn", "scipy.stats"}.isdisjoint(
        loaded.split()
    )
