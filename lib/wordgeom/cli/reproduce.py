import os
from pathlib import Path

import click


@click.command()
@click.option(
    "--only",
    multiple=True,
    metavar="NOTEBOOK",
    help="Run just this notebook: a number such as 05, or a file of your own. May be repeated.",
)
@click.option("--contextual", is_flag=True, help="Run notebook 09 too; it downloads a model.")
@click.option(
    "--corpus",
    type=click.Path(exists=True, resolve_path=True, path_type=Path),
    help="Build the space from this file or folder, and keep the run apart, in runs/.",
)
@click.option(
    "-j",
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Run N notebooks at a time.  [default: 2, or 1 on a single core]",
)
def reproduce(
    only: tuple[str, ...], contextual: bool, corpus: Path | None, jobs: int | None
) -> None:
    """Run the notebooks; write the figures, scorecard and site.

    Each notebook runs in a fresh kernel and is saved with its outputs. One that fails is left as
    it was. Notebooks of your own are run only when --only names them, and never change the
    workbook's figures or results.
    """
    from wordgeom.workbook import reproduction
    from wordgeom.workbook.notebooks import current_workbook

    # Absolute, because the kernels work in notebooks/.
    if path := corpus or os.environ.get("WORDGEOM_CORPUS"):
        os.environ["WORDGEOM_CORPUS"] = str(Path(path).expanduser().resolve())
    reproduction.reproduce(current_workbook(), only, contextual, jobs, say=click.echo)
