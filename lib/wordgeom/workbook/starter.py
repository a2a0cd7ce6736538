"""Laying out a copy of the workbook for a reader to work in."""

import shutil
from pathlib import Path

from wordgeom.files import starter_folder
from wordgeom.workbook.notebooks import chapters

_BESIDE_NOTEBOOKS = ("data/README.md", "data/published/*", "data/results/*", "data/examples/**/*")


def lay_out(folder: Path) -> tuple[list[Path], list[Path]]:
    """Copy the notebooks, data and docs to `folder`. Returns the files written, and those kept."""
    source = starter_folder()
    found = (path for pattern in (*_BESIDE_NOTEBOOKS, "docs/*") for path in source.glob(pattern))
    written, kept = [], []
    for original in [*chapters(source), *sorted(found)]:
        name = original.relative_to(source)
        if original.is_dir() or any(part.startswith(".") for part in name.parts):
            continue
        copy = folder / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        try:
            file = copy.open("xb")
        except FileExistsError:
            kept.append(copy)
            continue
        try:
            with file, original.open("rb") as content:
                shutil.copyfileobj(content, file)
        except BaseException:
            copy.unlink()  # a later run would take half a file for the reader's work
            raise
        written.append(copy)
    return written, kept
