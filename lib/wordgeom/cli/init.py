from pathlib import Path

import click


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def init(folder: Path) -> None:
    """Lay out the notebooks and examples in DIR.

    A file that is already there is never overwritten.
    """
    from wordgeom.workbook.starter import lay_out

    written, kept = lay_out(folder)
    click.echo(f"Wrote {len(written)} files in {folder}.")
    if kept:
        click.echo(f"Kept {len(kept)} that were already there.")
    click.echo(
        "In that folder, `wordgeom lab` opens the workbook and `wordgeom reproduce` runs it."
    )
