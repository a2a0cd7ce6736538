"""Which notebooks make up the workbook, and the one form in which they are stored."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from wordgeom.files import PathLike, atomic_write, find_workbook

# Any other notebook in notebooks/ is the reader's own, and is run only when named.
CHAPTERS = (
    "00_start_here",
    "01_building_the_space",
    "02_orthonormal_basis",
    "03_basis_metrics",
    "04_regression_and_roc",
    "05_venn_geometry",
    "06_venn_simulations",
    "07_how_far_the_basis_goes",
    "08_why_063_and_real_sentences",
    "09_modern_space",
    "10_your_own_data",
    "11_teaching_the_span_to_infer",
    "12_putting_it_to_work",
)
START, CONTEXTUAL = CHAPTERS[0], CHAPTERS[9]

WIDGET_MIME = "application/vnd.jupyter.widget-view+json"
_KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
_LANGUAGE = {"name": "python", "pygments_lexer": "ipython3"}


def current_workbook() -> Path:
    """The workbook that holds the current folder."""
    if workbook := find_workbook():
        return workbook
    raise ValueError(
        "This folder is not in a workbook. Go to one, or make one with `wordgeom init DIR`."
    )


def chapters(workbook: Path) -> list[Path]:
    """Those of the workbook's own notebooks that are there, in reading order."""
    paths = (workbook / "notebooks" / f"{name}.ipynb" for name in CHAPTERS)
    return [path for path in paths if path.is_file()]


def find_notebook(workbook: Path, name: str) -> Path:
    """The notebook that `name` means: a chapter's number, a name in notebooks/, or a path."""
    numbered = [path for path in chapters(workbook) if path.name[:2] == name.zfill(2)]
    named = workbook / "notebooks" / f"{name.removesuffix('.ipynb')}.ipynb"
    for path in (*numbered, Path(name), named):
        if path.suffix == ".ipynb" and path.is_file():
            return next(filter(path.samefile, chapters(workbook)), path.resolve())
    numbers = ", ".join(path.name[:2] for path in chapters(workbook))
    raise ValueError(f"There is no notebook {name!r}. Give a file's name, or one of {numbers}.")


def read_notebook(path: PathLike) -> NotebookNode:
    content = Path(path).read_bytes()
    try:
        notebook = nbformat.reads(json.dumps(json.loads(content)), as_version=4)
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError) as error:
        raise ValueError(f"{path} is not a Jupyter notebook, or is damaged.") from error
    return notebook


def title(notebook: NotebookNode, path: Path) -> str:
    """A notebook's first top-level heading, or else the name of its file."""
    prose = (cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    heading = re.search(r"^# +(.+)", next(prose, ""), re.MULTILINE)
    return heading[1].strip() if heading else path.stem


def outputs(notebook: NotebookNode) -> Iterator[NotebookNode]:
    for cell in notebook.cells:
        yield from cell.get("outputs", [])


def write_if_changed(path: Path, text: str | bytes) -> None:
    """Leave an unchanged file alone, so that JupyterLab does not warn of a newer copy."""
    content = text.encode() if isinstance(text, str) else text
    if not path.is_file() or path.read_bytes() != content:
        with atomic_write(path) as file:
            file.write(content)


def write_notebook(path: Path, notebook: NotebookNode) -> None:
    """Store a notebook without anything that differs from one run to the next."""
    for key in ("widgets", "jupytext"):
        notebook.metadata.pop(key, None)
    notebook.metadata.update(kernelspec=_KERNEL, language_info=_LANGUAGE)
    for cell in notebook.cells:
        for key in ("execution", "ExecuteTime", "lines_to_next_cell"):
            cell.metadata.pop(key, None)
        if cell.cell_type == "code":
            cell.outputs = lasting(cell.outputs)
    write_if_changed(path, nbformat.writes(notebook) + "\n")


def lasting(shown: list[NotebookNode]) -> list[NotebookNode]:
    """A cell's outputs, in a form that is the same on every run."""
    return _joined_streams(_without_widgets(shown))


def _without_widgets(shown: list[NotebookNode]) -> list[NotebookNode]:
    # A widget's model dies with its kernel. What else its output holds is worth keeping.
    return [
        output
        for output in shown
        if not output.get("data", {}).pop(WIDGET_MIME, None) or any(output.data.values())
    ]


def _joined_streams(pieces: list[NotebookNode]) -> list[NotebookNode]:
    # Where printed text is cut into messages depends on timing. nbclient's own joining would
    # move a later print above the picture before it.
    joined: list[NotebookNode] = []
    for piece in pieces:
        if piece.output_type == "stream" and joined and joined[-1].get("name") == piece.name:
            joined[-1].text += piece.text
        else:
            joined.append(piece)
    return joined
