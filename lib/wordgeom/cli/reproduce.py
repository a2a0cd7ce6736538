import click


@click.command()
@click.option("--only", multiple=True, metavar="NOTEBOOK", help="Run just this one, such as 05.")
@click.option("--contextual", is_flag=True, help="Run notebook 09 too; it downloads a model.")
def reproduce(only: tuple[str, ...], contextual: bool) -> None:
    """Run the notebooks; write the figures, scorecard and site."""
    import asyncio
    import time

    from wordgeom.workbook.notebooks import chapters, current_workbook, find_notebook
    from wordgeom.workbook.run import run_notebook

    workbook = current_workbook()
    for path in [find_notebook(workbook, name) for name in only] or chapters(workbook):
        start = time.monotonic()
        asyncio.run(run_notebook(path))
        click.echo(f"{path.name}  {time.monotonic() - start:.0f} s")
