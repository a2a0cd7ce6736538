"""The one place that writes a chapter's figures and results, taken from its outputs."""

import base64
import json
from pathlib import Path

from nbformat import NotebookNode

from wordgeom import claims
from wordgeom.plots.picture import PDF_MIME
from wordgeom.workbook.notebooks import outputs, write_if_changed, write_notebook


def keep_chapter(notebook: NotebookNode, name: str, workbook: Path) -> list[str]:
    """Store a chapter that has run, with its figures and results. Returns the changed verdicts."""
    home, listed = claims.run_folder(workbook), claims.listed_claims(workbook)
    results = Path("data", "results", f"{name[:2]}.json")
    before = json.loads((home / results).read_bytes()) if (home / results).exists() else {}
    before = {k: v for k, v in before.items() if k in listed and listed[k].get("scored", True)}
    records = _take_records(notebook, name)
    if lost := [key for key in before if key not in records]:
        raise ValueError(
            f"{name} no longer measures {', '.join(lost)}, so nothing of it was written. "
            f"Put its scoring back or, if you mean it, delete {home / results}."
        )

    files = _take_figures(notebook, name)
    if records:
        files[results] = json.dumps(records, indent=1, ensure_ascii=False).encode() + b"\n"
    if home != workbook:  # with these, the run is a workbook that `wg.scorecard` can read
        published = workbook.glob("data/published/*.toml")
        files |= {path.relative_to(workbook): path.read_bytes() for path in published}
    for path, content in files.items():
        (home / path).parent.mkdir(parents=True, exist_ok=True)
        write_if_changed(home / path, content)
    for folder in ("notebooks", "data/published"):
        (home / folder).mkdir(parents=True, exist_ok=True)
    write_notebook(home / "notebooks" / name, notebook)

    verdicts = ((k, claims.verdict(listed[k], before[k]), records[k]["verdict"]) for k in before)
    return [f"{key} was '{was}', and is now '{now}'" for key, was, now in verdicts if was != now]


def _take_records(notebook: NotebookNode, name: str) -> dict[str, claims.Record]:
    records: dict[str, claims.Record] = {}
    for cell in notebook.cells:
        shown = cell.get("outputs", [])
        cards = [output for output in shown if claims.RESULTS in output.get("metadata", {})]
        if "scoring" in cell.metadata.get("tags", ()) and not cards:
            said = "".join(output.get("text", "") for output in shown)
            raise ValueError(f"{name} was not scored, and is left as it was. {said}")
        for card in cards:
            records |= card.metadata.pop(claims.RESULTS)
    return records


def _take_figures(notebook: NotebookNode, name: str) -> dict[Path, bytes]:
    files = {}
    for output in outputs(notebook):
        if "wordgeom" in output.get("metadata", {}) and PDF_MIME in output.data:
            figure = output.metadata.wordgeom.name
            if Path(figure).name != figure:
                raise ValueError(f"{name} calls a figure {figure!r}. Give it a plain name.")
            files[Path("figures", f"{figure}.png")] = base64.b64decode(output.data["image/png"])
            files[Path("figures", f"{figure}.pdf")] = base64.b64decode(output.data.pop(PDF_MIME))
    return files
