"""Imports point down the layers, and the core stays light."""

import ast
import json
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

import wordgeom as wg

PACKAGE = Path(__file__).parents[1] / "lib" / "wordgeom"
LAYERS = [
    {"files", "checks"},
    {"text"},
    {"lsa", "contextual", "venn", "english"},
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
        if path.name == "own_sets.py" and other == "plots":
            continue  # an overlap draws itself, importing the drawing only when it is shown
        if top == "wordgeom" and other != part:
            level = LEVEL.get(other, LEVEL["explore"])  # the public names are for the top layer
            assert level <= LEVEL[part], name
            assert level < LEVEL[part] or level >= LEVEL["plots"], name
            assert part != "entailment" or other in ("text", "english", "checks", "files"), name


CORE = """
import json, sys
from importlib.machinery import EXTENSION_SUFFIXES
import wordgeom as wg
from wordgeom import venn
from wordgeom.entailment.features import cases

space, six = wg.load_space(sys.argv[1]), (0.3, 0.25, 0.2, 0.06, 0.05, 0.03)
assert wg.tokenize("Zoë didn’t pay") == ["zoë", "did", "not", "pay"]
assert len(wg.orthonormal_basis([[1, 0], [2, 0]])) == 1
assert wg.project(space, "red", "purple").word_fits()
assert cases([space], "paper", [("red", "purple")])
model = wg.load_model(sys.argv[2], space)
assert model.judge("Red is hot. " * 30, "Red is cold.").probability < 0.5
assert wg.d_prime(9, 1, 1, 9) > 2
assert venn.five_steps(*six).area and venn.center_area(*six) and venn.max_entropy(*six)
assert len(venn.simulate_arrays(copies=10)["area"]) == 10
assert venn.SentenceCounts(["a b c", "a b"]).estimate("a b c")
files = {name: getattr(module, "__file__", None) or "" for name, module in sys.modules.items()}
endings = tuple(EXTENSION_SUFFIXES)
compiled = {name.split(".")[0] for name, file in files.items() if file.endswith(endings)}
print(json.dumps([sorted(compiled - sys.stdlib_module_names), list(files)]))
"""


def test_the_core_needs_only_numpy(axes_space, tmp_path):
    paths = tmp_path / "space.npz", tmp_path / "model.json"
    axes_space.save(paths[0])
    wg.rte_model(axes_space).save(paths[1])
    compiled, loaded = json.loads(subprocess.check_output([sys.executable, "-c", CORE, *paths]))
    assert compiled == ["numpy"]
    assert {"pandas", "scipy", "joblib", "matplotlib", "ipywidgets", "tqdm"}.isdisjoint(loaded)
