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
@click.option(
    "--live",
    is_flag=True,
    help="Make every explorer work in the page. This puts its space or labels in, even your own, "
    "and runs the notebook if that is the only way to get them.",
)
@click.option("--fetch", is_flag=True, help="Only download Pyodide, NumPy and MathJax, for later.")
def export(notebook: Path | None, output: Path | None, live: bool, fetch: bool) -> None:
    """Save a notebook as one HTML file that anyone can open.

    The page holds the outputs that NOTEBOOK was saved with, and needs neither Python nor a
    network. With no NOTEBOOK, the whole workbook is written to site/, where the explorers on
    the default space and the public data are live.
    """
    if output and not notebook:
        raise click.UsageError("--output needs a NOTEBOOK; the whole workbook goes to site/.")
    if fetch:
        if notebook or live:
            raise click.UsageError("--fetch goes alone. An export fetches what it needs by itself.")
        return _fetch()

    from wordgeom.workbook.notebooks import current_workbook
    from wordgeom.workbook.site import export_notebook, write_site

    if notebook:
        page = export_notebook(notebook, output, live=live, say=click.echo)
        click.echo(f"Wrote {page} ({page.stat().st_size / 1e6:.2f} MB)")
    else:
        index = write_site(current_workbook(), own=live, say=click.echo)
        click.echo(f"Wrote {os.path.relpath(index)}")


def _fetch() -> None:
    from wordgeom.workbook import runtime

    for get, name, otherwise in (
        (runtime.mathjax, "MathJax", "formulas will be shown as TeX"),
        (runtime.python, "Pyodide with NumPy", "explorers will be stills"),
    ):
        try:
            click.echo(f"{name} is in {get()}")
        except runtime.Unavailable as error:
            click.echo(
                f"Warning: {name} is missing, because {error}. In pages, {otherwise}.", err=True
            )
