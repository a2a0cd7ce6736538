import os
from pathlib import Path

import click


@click.command()
@click.argument(
    "notebook", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    help="The .html file, or the folder, to write to.  [default: beside NOTEBOOK]",
)
def export(notebook: Path | None, output: Path | None) -> None:
    """Save a notebook as one HTML file that anyone can open.

    The page holds the outputs that NOTEBOOK was saved with, and needs neither Python nor a
    network. With no NOTEBOOK, the whole workbook is written to site/, without being run.
    """
    if output and not notebook:
        raise click.UsageError("--output needs a NOTEBOOK; the whole workbook goes to site/.")

    from wordgeom.workbook.notebooks import current_workbook
    from wordgeom.workbook.site import export_notebook, write_site

    if notebook:
        click.echo(f"Wrote {export_notebook(notebook, output)}")
    else:
        click.echo(f"Wrote {os.path.relpath(write_site(current_workbook()))}")
