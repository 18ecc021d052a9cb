"""`kingcell serve`."""

import os

import click

from kingcell.server.run import Server
from kingcell.server.settings import SettingsError, read_settings


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    default=8000,
    show_default=True,
    type=click.IntRange(0, 65535),
    envvar="PORT",
    show_envvar=True,
    help="The port to listen on.",
)
@click.option(
    "--workers",
    type=click.IntRange(1, 1024),
    help="Worker processes.  [default: KINGCELL_WORKERS, or as CPUs and memory allow]",
)
def serve(host: str, port: int, workers: int | None) -> None:
    """Run the HTTP service. Other settings come from KINGCELL_* environment variables."""
    overrides = {"KINGCELL_WORKERS": str(workers)} if workers else {}
    try:
        server = Server(host, port, read_settings(os.environ | overrides))
    except SettingsError as error:
        raise click.ClickException(str(error)) from None
    server.run()
