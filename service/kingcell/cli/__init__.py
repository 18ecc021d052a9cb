"""The `kingcell` command."""

import io
import os
import sys
from concurrent.futures import BrokenExecutor
from importlib import import_module
from typing import Any

import click

from kingcell.game.errors import Defect, IllegalMoveError, InvalidInputError

# Each is a function in the module of the same name.
_COMMANDS = ["census", "openapi", "pack", "replay", "serve", "solve"]
_SERVING_ON_WINDOWS = (
    "Here, install waitress and run: waitress-serve --threads 16 --call kingcell.api:create_app"
)
_DEFECTS_SHOWN = 10


class _Commands(click.Group):
    """Loads only the command that is run, and reports its failures without a traceback.

    So `solve` does not wait for Flask to load, and works on Windows, where gunicorn does not.
    """

    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        try:
            command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        except ImportError as error:
            if error.name not in sys.stdlib_module_names:  # not a module that this system lacks
                raise
            return _unavailable(cmd_name)
        return command

    def main(self, *args: Any, **kwargs: Any) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # Windows would use its code page in a pipe
        try:
            return super().main(*args, **kwargs)
        except InvalidInputError as error:
            message = _a_line_each(error.defects)
        except IllegalMoveError as error:
            message = str(error)
        except OSError as error:
            message = str(error)
        except MemoryError:
            message = "There is not enough memory."
        except BrokenExecutor:
            message = "A search process was stopped. Run this again to resume."
        _drop_unwritable_output()
        click.ClickException(message).show()
        sys.exit(1)


def _unavailable(name: str) -> click.Command:
    """What stands in for a command that needs Unix, on a system that is not."""

    @click.command(
        name,
        help="Needs Linux, macOS or another Unix.",
        context_settings={"ignore_unknown_options": True, "allow_extra_args": True},
    )
    def refuse() -> None:
        advice = _SERVING_ON_WINDOWS if name == "serve" else "On Windows, use WSL or Docker."
        raise click.ClickException(f"kingcell {name} needs Linux, macOS or another Unix. {advice}")

    return refuse


def _a_line_each(defects: tuple[Defect, ...]) -> str:
    lines = []
    for defect in defects[:_DEFECTS_SHOWN]:
        # The message already names a top-level field. A longer path is shown, quoted and cut
        # short, since it may hold any key from the user's JSON.
        place = "/".join(map(str, defect.path))
        lines.append(defect.message + (f" (at {place[:60]!r})" if len(defect.path) > 1 else ""))
    if unshown := defects[_DEFECTS_SHOWN:]:
        lines.append(f"There are {len(unshown)} more errors.")
    return "\n".join(lines)


def _drop_unwritable_output() -> None:
    """Discard output that can't be written, or Python would retry at exit and report it again."""
    try:
        print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kingcell")
def main() -> None:
    """KingCell solitaire: the HTTP service and its solver."""
