"""The `wordgeom` command. A subcommand imports what it needs as it runs, so help is instant."""

from importlib import import_module
from typing import Any

import click

# Each is the function of that name in the module of that name.
COMMANDS = ("reproduce", "lab", "init", "export", "build", "score", "train", "cohesion", "search")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        return getattr(import_module(f"{__name__}.{name}"), name) if name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # as with `| head`; click ends quietly
        except (ValueError, OSError) as error:
            raise click.ClickException(_one_line(error)) from error


def _one_line(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename2 or error.filename}: {error.strerror}."
    return " ".join(line.strip() for line in str(error).splitlines())


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="wordgeom")
def main() -> None:
    """A workbook on the geometry of words: entailment as projection, probability as area."""
