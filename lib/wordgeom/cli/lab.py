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
    # Folders named here come first, so "python3" is this environment's and not the reader's own.
    own = os.path.join(sys.prefix, "share", "jupyter")
    folders = os.pathsep.join(filter(None, [own, os.environ.get("JUPYTER_PATH")]))
    os.environ.update(kernel_environment(), JUPYTER_PATH=folders)

    from jupyterlab.labapp import main

    settings = [
        f"--LabApp.default_url=/lab/tree/notebooks/{START}.ipynb",
        "--ServerApp.kernel_websocket_connection_class="
        "wordgeom.workbook.connection.PromptConnection",
    ]
    # In this process, so that Ctrl-C and the exit status are JupyterLab's own on every system.
    main([*settings, *options])
