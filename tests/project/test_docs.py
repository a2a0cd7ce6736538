"""The examples and links of the README and docs/."""

import asyncio
import json
import re
from pathlib import Path
from urllib.parse import unquote

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from wordgeom.workbook.run import execute
from wordgeom.workbook.starter import lay_out

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "data" / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def examples(page):
    """A page's Python blocks and its quick commands, in order, as the cells of a notebook."""
    text = page.read_text(encoding="utf-8")
    for language, block in re.findall(r"^```(\w*)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        if language == "python":
            yield block
        elif language in ("console", "sh", "bash", "shell"):
            quick = r"^(wordgeom (?:build|score|train|cohesion|search|export)\b.*)"
            for command in re.findall(quick, block.replace("\\\n", " "), re.MULTILINE):
                yield f"%%bash\n{command}"


@pytest.mark.parametrize("page", [p for p in PAGES if any(examples(p))], ids=lambda p: p.name)
def test_its_examples_run(page, tmp_path):
    lay_out(tmp_path)
    notebook = new_notebook(cells=list(map(new_code_cell, examples(page))))
    asyncio.run(execute(notebook, tmp_path / page.name))
    assert notebook.cells[-1].execution_count == len(notebook.cells)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_its_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#\s]+)', page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / unquote(link)).exists()] == []


def test_the_readmes_figures_are_the_measured_ones():
    results = {}
    for path in ROOT.glob("data/results/*.json"):
        results |= json.loads(path.read_bytes())
    value = {name: record.get("value") for name, record in results.items()}
    low, high = results["olney_test_d_prime"]["interval"]
    fresh = results["olney_generalises"]["note"].split()[2]
    text = " ".join((ROOT / "README.md").read_text(encoding="utf-8").split())
    sentences = [
        f"we get {value['olney_test_d_prime']:.2f} ({low:.2f} to {high:.2f})",
        f"from the same source, d′ is {fresh}",
        f"word by word gets a d′ of {value['residual_test']:.2f}",
        f"each word implies, {value['wordnet_test']:.2f}",
        f"transformer's vectors gets {value['contextual_test']:.2f}",
        f"coins give ({value['chen_k']:.4f})",
        f"its AUC is {value['wordnet_test_auc']:.2f}",
    ]
    assert [sentence for sentence in sentences if sentence not in text] == []
