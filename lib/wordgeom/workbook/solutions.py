"""The code in a notebook's folded solutions, and what it shows."""

import re
from collections.abc import Iterator

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from wordgeom.workbook.notebooks import lasting


def solution_cells(notebook: NotebookNode) -> list[NotebookNode]:
    """A cell of code for each block of Python in a solution, to run after the notebook's own."""
    return [new_code_cell(code) for cell in notebook.cells for code in _blocks(cell) if code]


def store_solutions(notebook: NotebookNode, ran: list[NotebookNode]) -> None:
    """Keep, in the metadata of a cell with solutions, the outputs of each of its Python blocks.

    A solution can fail on a reader's own data. It then shows nothing.
    """
    shown = ([] if any("ename" in out for out in c.outputs) else lasting(c.outputs) for c in ran)
    for cell in notebook.cells:
        if any(blocks := list(_blocks(cell))):
            cell.metadata["wordgeom"] = {"outputs": [next(shown) if b else [] for b in blocks]}
        elif cell.cell_type == "markdown":
            cell.metadata.pop("wordgeom", None)


def _blocks(cell: NotebookNode) -> Iterator[str]:
    """A cell's blocks of Python, with "" for one that is outside a solution."""
    text = cell.source if cell.cell_type == "markdown" else ""
    for block in re.finditer(r"```python\n(.*?)```", text, re.DOTALL):
        above = text[: block.start()]
        yield block[1] if above.rfind("<details") > above.rfind("</details>") else ""
