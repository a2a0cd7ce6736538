"""Running a notebook from top to bottom in a fresh kernel of this interpreter."""

import asyncio
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from pathlib import Path

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode

from wordgeom.workbook.notebooks import lasting, read_notebook
from wordgeom.workbook.solutions import solution_cells, store_solutions

# Notebooks run side by side, and BLAS's threads crawl when they have to share a core.
ONE_THREAD = dict.fromkeys(["OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
# A corpus is millions of small objects that stay, which the collector would go over repeatedly.
_COLLECT_SELDOM = "__import__('gc').set_threshold(100_000)"
# What a first run says while it fills the cache, and any line that a progress bar has redrawn.
_PROGRESS = re.compile(r"^(Building the space |Downloading data |.*\r).*\n?", re.MULTILINE)


async def run_notebook(path: Path, keep: bool = False) -> NotebookNode:
    """The notebook at `path`, freshly run; with `keep`, its solutions too. It is not stored."""
    notebook = read_notebook(path)
    own, solutions = notebook.cells, solution_cells(notebook) if keep else []
    for cell in solutions:
        cell.metadata.tags = ["raises-exception"]
    notebook.cells = own + solutions
    await execute(notebook, path, keep)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = list(_without_progress(lasting(cell.outputs)))
    notebook.cells = own
    if _written(read_notebook(path)) != _written(notebook):
        raise ValueError(f"{path.name} was edited while it ran. The edits are kept; run it again.")
    if keep:
        store_solutions(notebook, solutions)
    return notebook


async def execute(notebook: NotebookNode, path: Path, keep: bool = False) -> None:
    """Fill in the outputs of `notebook`, working in the folder of `path`.

    With `keep`, each named figure brings its PDF along.
    """
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    # With no folders to search, "python3" is this interpreter and not one the reader registered.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(notebook, km=manager, record_timing=False)
    client.extra_arguments = ["--log-level=ERROR", f"--IPKernelApp.exec_lines={_COLLECT_SELDOM}"]
    with tempfile.TemporaryDirectory() as no_profile:
        env = kernel_environment() | {"IPYTHONDIR": no_profile, "PYTHONHASHSEED": "0"}
        env["IPYKERNEL_CELL_NAME"] = "<cell>"  # or a warning would hold the process id
        env |= ONE_THREAD
        finished = False
        try:
            await client.async_start_new_kernel(cwd=path.parent, env=env, stdout=subprocess.DEVNULL)
            session = (await client.async_start_new_kernel_client()).session
            for index, cell in enumerate(notebook.cells):
                # As JupyterLab does, send the cell's metadata with its code, for `plots.show`.
                session.metadata = {"wordgeom": {**cell.metadata.get("wordgeom", {}), "keep": keep}}
                await _run_cell(client, index, path.name)
            finished = True
        finally:
            if client.kc:
                client.kc.stop_channels()
            if manager.has_kernel:
                await manager.shutdown_kernel(now=not finished)


def kernel_environment() -> dict[str, str]:
    """This process's environment, with its own commands first, so that `!wordgeom` works."""
    folders = [sysconfig.get_path("scripts"), str(Path(sys.executable).parent)]
    return dict(os.environ, PATH=os.pathsep.join([*folders, *os.get_exec_path()]))


async def _run_cell(client: NotebookClient, index: int, name: str) -> None:
    cell, count = client.nb.cells[index], client.code_cells_executed + 1
    try:
        await client.async_execute_cell(cell, index, execution_count=count)
    except (CellExecutionError, DeadKernelError) as error:
        if (task := asyncio.current_task()) and task.cancelling():
            raise asyncio.CancelledError from error  # Ctrl-C, which nbclient takes for a death
        reason = "the kernel died, perhaps for lack of memory"
        if isinstance(error, CellExecutionError):
            reason = f"{error.ename}: {error.evalue}"
        first_line = cell.source.strip().splitlines()[0]
        raise ValueError(
            f"{name} failed in cell {index + 1} (In [{count}], `{first_line}`) and is left as it "
            f"was. {reason}"
        ) from error


def _without_progress(outputs: list[NotebookNode]) -> Iterator[NotebookNode]:
    for output in outputs:
        if output.get("name") == "stderr":
            output.text = _PROGRESS.sub("", output.text).lstrip("\n")
            if not output.text:
                continue
        yield output


def _written(notebook: NotebookNode) -> list[tuple[object, ...]]:
    """What a reader can have changed; outputs and the like are saved without being asked for."""
    marks = ("tags", "wordgeom")
    return [
        (cell.cell_type, cell.source, cell.get("attachments"), *map(cell.metadata.get, marks))
        for cell in notebook.cells
    ]
