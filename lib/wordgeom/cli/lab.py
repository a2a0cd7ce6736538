import os
import sys

import click


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("options", nargs=-1, type=click.UNPROCESSED)
def lab(options: tuple[str, ...]) -> None:
    """Open the workbook in JupyterLab, at notebook 00.

    OPTIONS go to JupyterLab, as in `wordgeom lab --no-browser --port=8890`.
    """
    from wordgeom.workbook.notebooks import START, current_workbook
    from wordgeom.workbook.run import kernel_environment

    os.chdir(current_workbook())
    command = [
        *(sys.executable, "-m", "jupyterlab"),
        f"--LabApp.default_url=/lab/tree/notebooks/{START}.ipynb",
        *options,
    ]
    # Folders named here come first, so "python3" is this environment's and not the reader's own.
    env = kernel_environment()
    own = os.path.join(sys.prefix, "share", "jupyter")
    env["JUPYTER_PATH"] = os.pathsep.join(filter(None, [own, env.get("JUPYTER_PATH")]))
    os.execve(sys.executable, command, env)
