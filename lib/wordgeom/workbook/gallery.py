"""figures/README.md: each saved figure, what it reproduces, and the notebook that draws it."""

import re
from html import escape
from pathlib import Path

from wordgeom.workbook.notebooks import chapters, outputs, read_notebook, title, write_if_changed

_INTRODUCTION = """\
# Figures

Each figure is here as a PNG, and as a vector PDF for a paper or a slide. Those that stand for a
figure of the papers are rebuilt from its caption and text. `wordgeom reproduce` draws them all and
writes this page."""


def write_gallery(workbook: Path) -> Path:
    path = workbook / "figures" / "README.md"
    path.parent.mkdir(exist_ok=True)
    write_if_changed(path, gallery(workbook))
    return path


def gallery(workbook: Path) -> str:
    """The page's Markdown, from what `plots.show` left in the notebooks' outputs."""
    sections, reproduced = [], []
    for path in chapters(workbook):
        notebook = read_notebook(path)
        link = f"../notebooks/{path.name}"
        shown = [out.metadata for out in outputs(notebook) if "wordgeom" in out.get("metadata", {})]
        if shown:
            sections.append(f"## [{_text(title(notebook, path))}]({link})")
        for metadata in shown:
            name, paper = metadata.wordgeom.name, _text(metadata.wordgeom.paper)
            caption = _text(metadata.wordgeom.title or name)
            files = f"[PNG]({name}.png) · [PDF]({name}.pdf)"
            alt, width = (metadata["image/png"][key] for key in ("alt", "width"))
            sections.append(
                f"**{caption}**<br>{paper + ' · ' if paper else ''}{files}\n\n"
                f'<img src="{name}.png" width="{width}" alt="{escape(" ".join(alt.split()))}">'
            )
            if paper:
                reproduced.append(f"| {paper} | {caption} | {files} | [{path.name[:2]}]({link}) |")
    head = ["| In the paper | Here | Files | Notebook |", "|---|---|---|---|"]
    table = "\n".join([*head, *sorted(reproduced, key=_in_paper_order)])
    return "\n\n".join([_INTRODUCTION, table, *sections]) + "\n"


def _in_paper_order(row: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(3), row)  # Figure 9, then Figure 10


def _text(words: str) -> str:
    return re.sub(r"[\\`*_|\[\]$]", r"\\\g<0>", escape(words, quote=False))
