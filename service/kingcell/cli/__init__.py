"""The `kingcell` command."""

import click

from kingcell.cli import census, openapi, serve, solve


@click.group(
    commands=[serve.serve, solve.solve, census.census, openapi.openapi],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="kingcell")
def main() -> None:
    """KingCell solitaire: the HTTP service and its solver."""
